import type { Remote } from "@/components/source/use-source";
import type { LoadedSource } from "@/lib/review/source/load-source";

type Props = {
  source: Remote<LoadedSource>;
  context: Remote<unknown>;
  /** A line that was asked for, and is not in the code on screen. */
  lostLine: number | null;
};

/** Says that more of the code is on its way, or why there is no more. */
export function SourceStatus({ source, context, lostLine }: Props) {
  const isLoading = source.isLoading || context.isLoading;
  const failed = context.problem ? context : (source.problem || source.data?.mayPass) && source;
  const problem = context.problem ?? source.problem ?? source.data?.problem;
  const lost =
    lostLine !== null && `Line ${lostLine} is ${problem ? "outside this code" : "past the end of the file"}.`;
  return (
    <>
      <output className="min-w-0 flex-1 px-2 py-0.5 wrap-anywhere">
        {isLoading ? (
          <span className="transition-opacity delay-300 starting:opacity-0">Loading the source…</span>
        ) : (
          [lost, problem].filter(Boolean).join(" ")
        )}
      </output>
      {failed && !isLoading && (
        <button type="button" className="button button-quiet shrink-0 text-accent" onClick={failed.retry}>
          Try again
        </button>
      )}
    </>
  );
}
