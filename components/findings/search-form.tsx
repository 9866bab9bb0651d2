"use client";

import type { SubmitEvent } from "react";
import { findingsPath, type Query } from "@/components/ui/paths";
import { useNavigation } from "@/components/ui/use-navigation";

type Props = { slug: string; query: Query; sorts: readonly string[] };

export function SearchForm({ slug, query: { q, sort, ...filters }, sorts }: Props) {
  const { go, loadingBar } = useNavigation();

  function search(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    go(findingsPath(slug, Object.fromEntries(new FormData(event.currentTarget)) as Query));
  }

  return (
    <search>
      <form
        key={`${q} ${sort}`}
        action={findingsPath(slug)}
        onSubmit={search}
        className="flex flex-wrap gap-2"
      >
        {Object.entries(filters).map(
          ([name, value]) =>
            value !== undefined && <input key={name} type="hidden" name={name} value={String(value)} />,
        )}
        <input
          type="search"
          name="q"
          defaultValue={String(q ?? "")}
          maxLength={500}
          aria-label="Search path, message and code"
          placeholder="Search path, message and code, or #number"
          className="field flex-1 basis-52"
        />
        <button type="submit" className="button">
          Search
        </button>
        <select
          name="sort"
          defaultValue={String(sort ?? sorts[0])}
          aria-label="Sort by"
          className="field"
          onChange={(event) => event.currentTarget.form?.requestSubmit()}
        >
          {sorts.map((value) => (
            <option key={value} value={value}>{`Sort: ${value.replaceAll("-", " ")}`}</option>
          ))}
        </select>
      </form>
      {loadingBar}
    </search>
  );
}
