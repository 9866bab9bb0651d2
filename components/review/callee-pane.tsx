import { ChevronRight, FileSearch } from "lucide-react";
import { CodeListing } from "@/components/code/code-listing";
import { ScrollRegion } from "@/components/code/scroll-region";
import { EmptyState } from "@/components/ui/empty-state";
import { ExternalLink } from "@/components/ui/external-link";
import { Notice } from "@/components/ui/notice";
import { Pending } from "@/components/ui/pending";
import type { CallTarget } from "@/lib/finding/marks";
import type { CalleeQuery, Callees } from "@/lib/review/source/find-callees";
import { useCalleeSource } from "./use-source";

export const queryFor = (
  { name, arity, qualifier, argumentIndexes }: CallTarget,
  from: string | null = null,
): CalleeQuery => ({
  name,
  arity,
  qualifier,
  argumentIndexes,
  from,
});

type Props = {
  findingId: string;
  /** The calls that were followed, from the finding inward. The last is on show. */
  trail: CalleeQuery[];
  onTrail: (trail: CalleeQuery[]) => void;
};

export function CalleePane({ findingId, trail, onTrail }: Props) {
  const query = trail.at(-1);
  const callees = useCalleeSource(findingId, query);
  if (!query?.name) {
    return (
      <EmptyState icon={FileSearch} title={query ? "That call has no name to look up" : "Read a callee"}>
        <p>Choose a call, in the code or in the graph, to read its body here.</p>
      </EmptyState>
    );
  }
  return (
    <>
      <nav
        aria-label="Calls followed"
        className="flex shrink-0 flex-wrap items-center border-b px-1 py-1 font-mono text-xs"
      >
        {[...trail.entries()].map(([depth, { name }]) => (
          <span key={depth} className="flex min-w-0 items-center">
            {depth > 0 && <ChevronRight size={12} className="text-muted" />}
            <button
              type="button"
              aria-current={depth === trail.length - 1 || undefined}
              className="button button-quiet min-w-0 whitespace-normal wrap-anywhere aria-[current]:font-semibold aria-[current]:text-ink"
              onClick={() => onTrail(trail.slice(0, depth + 1))}
            >
              {name}
            </button>
          </span>
        ))}
      </nav>
      <ScrollRegion key={trail.length} label="Callee source">
        {callees.data ? (
          <Candidates
            name={query.name}
            callees={callees.data}
            onFollow={(next) => onTrail([...trail, next])}
          />
        ) : (
          <Pending what={query.name} {...callees} />
        )}
      </ScrollRegion>
    </>
  );
}

type CandidatesProps = { name: string; callees: Callees; onFollow: (query: CalleeQuery) => void };

function Candidates({ name, callees: { candidates, total, problem }, onFollow }: CandidatesProps) {
  if (candidates.length === 0) {
    return (
      <EmptyState icon={FileSearch} title={`No source for ${name}`}>
        <p>
          {problem ??
            "It is not in this file, its package or the module's packages that the file imports. It may be third-party code."}
        </p>
      </EmptyState>
    );
  }
  const warnings = [
    total > 1 && `${total} functions have this name, and the call may mean any of them.`,
    total > candidates.length && `The first ${candidates.length} are shown.`,
    problem && `There may be others. ${problem}`,
  ].filter(Boolean);
  return (
    <>
      {warnings.length > 0 && (
        <div className="p-2 text-xs">
          <Notice kind="caution">{warnings.join(" ")}</Notice>
        </div>
      )}
      {candidates.map(({ path, url, receiver, parameters, listing }) => (
        <div key={`${path}:${listing.firstLine}`} className="border-b last:border-0">
          <p className="flex flex-wrap gap-x-3 bg-page px-3 py-1 text-xs text-muted wrap-anywhere">
            <ExternalLink href={url}>{`${path ?? "In the snippet"}:${listing.firstLine}`}</ExternalLink>
            {receiver && <span>{`method of ${receiver}`}</span>}
            {parameters.length > 0 && <span>{`marked: ${parameters.join(", ")}`}</span>}
          </p>
          <CodeListing listing={listing} onCall={(call) => onFollow(queryFor(call, path))} />
        </div>
      ))}
    </>
  );
}
