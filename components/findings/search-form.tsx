"use client";

import { useRouter } from "next/navigation";
import { type SubmitEvent, useTransition } from "react";
import { LoadingBar } from "@/components/ui/loading-bar";
import { findingsPath, type Query } from "@/components/ui/paths";

type Props = { slug: string; query: Query; sorts: readonly string[] };

export function SearchForm({ slug, query: { q, sort, ...filters }, sorts }: Props) {
  const router = useRouter();
  const [isLoading, startLoading] = useTransition();

  function search(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const path = findingsPath(slug, Object.fromEntries(new FormData(event.currentTarget)) as Query);
    startLoading(() => router.push(path));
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
      {isLoading && <LoadingBar />}
    </search>
  );
}
