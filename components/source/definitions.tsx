import { FileSearch } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { EmptyState } from "@/components/ui/empty-state";
import { countOf } from "@/components/ui/format";
import { Pending } from "@/components/ui/pending";
import { fullNameOf } from "@/lib/finding/place";
import type { NameQuery, ShownDefinitions } from "@/lib/review/source/find-definitions";
import { Caveat } from "./caveat";
import { Excerpt } from "./excerpt";
import { UnfoldingRow } from "./unfolding-row";
import { useDefinitions } from "./use-source";
import type { Stop } from "./use-trail";

const LINES_AT_A_TIME = 200;

type Definition = ShownDefinitions["items"][number];
type Following = { argumentIndexes?: number[]; onFollow: (stop: Stop) => void };

/** The likeliest definition of a name is open, and the others are a line each. */
export function Definitions({ query, ...following }: { query: NameQuery } & Following) {
  const remote = useDefinitions(query);
  if (!remote.data) return <Pending what={query.name} {...remote} />;
  const { items, members, caveat } = remote.data;
  const [best, ...others] = items;
  if (!best) {
    return (
      <EmptyState icon={FileSearch} title={`No definition of ${query.name}`}>
        <p>{caveat ?? "It was not found in this code. It may be built in, or come from a library."}</p>
      </EmptyState>
    );
  }
  // A type's methods are listed under it, so its text stops before them.
  const firstMethod = members.find(({ path, startLine }) => path === best.path && startLine > best.line);
  return (
    <>
      <Caveat
        texts={[
          best.isGuess && "Only the name matches, so this may be the wrong one.",
          best.isGuess && caveat,
        ]}
      />
      <ul>
        <Row definition={best} isBest stopsBefore={firstMethod?.startLine} {...following} />
      </ul>
      <Rows title={countOf(members.length, "method")} definitions={members} onFollow={following.onFollow} />
      <Rows title={countOf(others.length, "other definition")} definitions={others} {...following} />
    </>
  );
}

function Rows({
  title,
  definitions,
  ...following
}: { title: string; definitions: Definition[] } & Following) {
  return (
    definitions.length > 0 && (
      <>
        <h2 className="border-b bg-page px-3 py-1 text-xs font-medium">{title}</h2>
        <ul>
          {definitions.map((definition) => (
            <Row
              key={`${definition.path}:${definition.line}:${definition.column}`}
              definition={definition}
              {...following}
            />
          ))}
        </ul>
      </>
    )
  );
}

type RowProps = { definition: Definition; isBest?: boolean; stopsBefore?: number } & Following;

function Row({
  definition,
  isBest = false,
  stopsBefore = Infinity,
  argumentIndexes = [],
  onFollow,
}: RowProps) {
  const { path, line, kind, startLine, endLine, isGuess } = definition;
  const [lastLine, setLastLine] = useState(Math.min(line + LINES_AT_A_TIME, stopsBefore - 1));
  const summary = (
    <>
      <code className="min-w-0 wrap-anywhere">{fullNameOf(definition)}</code>
      <span className="text-muted">{kind}</span>
      {isGuess && <Badge>guess</Badge>}
      {!isBest && (
        <span className="ml-auto min-w-0 flex-1 truncate text-right text-muted">{`${path}:${line}`}</span>
      )}
    </>
  );
  return (
    <UnfoldingRow summary={summary} isOpenAtFirst={isBest}>
      <Excerpt
        query={{ path, line, lines: [startLine, Math.min(lastLine, endLine)], argumentIndexes }}
        onFollow={onFollow}
      />
      {lastLine < endLine && (
        <button
          type="button"
          className="button button-quiet mb-1 ml-14 text-xs text-accent"
          onClick={() => setLastLine(lastLine + LINES_AT_A_TIME)}
        >
          {`Show more of its ${countOf(endLine - startLine + 1, "line")}`}
        </button>
      )}
    </UnfoldingRow>
  );
}
