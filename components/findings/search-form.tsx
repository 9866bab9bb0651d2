"use client";

import { useRouter } from "next/navigation";
import { type ComponentProps, type SubmitEvent, useState, useTransition } from "react";
import { LoadingBar } from "@/components/ui/loading-bar";
import { findingsPath } from "@/components/ui/paths";
import { entriesOf, type Query } from "@/lib/fields";
import { givenValues } from "./change-filters";

type Props = { slug: string; query: Query; sorts: readonly string[] };

/** Each box edits its filter's last value. */
export function SearchForm({ slug, query: { sort, ...query }, sorts }: Props) {
  const router = useRouter();
  const [isLoading, startLoading] = useTransition();
  const [searches, paths] = [givenValues(query, "q"), givenValues(query, "path")];
  const kept = entriesOf({ ...query, q: searches.slice(0, -1), path: paths.slice(0, -1) });

  function search(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const given = [...new FormData(event.currentTarget)].filter(([, value]) => String(value).trim() !== "");
    const path = `${findingsPath(slug)}?${new URLSearchParams(given as string[][])}`;
    // Scrolling would also take the focus away.
    startLoading(() => router.push(path, { scroll: false }));
  }

  return (
    <search>
      <form action={findingsPath(slug)} onSubmit={search} className="flex flex-wrap gap-2">
        {kept.map(([name, value]) => (
          <input key={`${name}=${value}`} type="hidden" name={name} value={value} />
        ))}
        <Box
          type="search"
          name="q"
          given={searches.at(-1) ?? ""}
          aria-label="Search"
          placeholder="Search a place, rule, number, message or code"
          className="field flex-2 basis-72"
        />
        <Box
          name="path"
          given={paths.at(-1) ?? ""}
          aria-label="Path"
          placeholder="Path, as in tests/**"
          className="field min-w-0 flex-1 basis-36"
        />
        <button type="submit" className="button">
          Search
        </button>
        <SortMenu sorts={sorts} given={String(sort ?? sorts[0])} />
      </form>
      {isLoading && <LoadingBar />}
    </search>
  );
}

/** What is being edited, which follows the address when that changes. The field stays the same one, and keeps the focus. */
function useEdited(given: string) {
  const [state, setState] = useState({ given, value: given });
  if (state.given !== given) setState({ given, value: given });
  return [state.value, (value: string) => setState({ given, value })] as const;
}

function Box({ given, ...input }: { given: string } & ComponentProps<"input">) {
  const [value, edit] = useEdited(given);
  return <input {...input} maxLength={500} value={value} onChange={(event) => edit(event.target.value)} />;
}

function SortMenu({ sorts, given }: Pick<Props, "sorts"> & { given: string }) {
  const [value, edit] = useEdited(given);
  return (
    <select
      name="sort"
      value={value}
      aria-label="Sort by"
      className="field"
      onChange={({ currentTarget }) => {
        edit(currentTarget.value);
        currentTarget.form?.requestSubmit();
      }}
    >
      {sorts.map((sort) => (
        <option key={sort} value={sort}>{`Sort: ${sort.replaceAll("-", " ")}`}</option>
      ))}
    </select>
  );
}
