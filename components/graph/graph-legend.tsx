import type { AnyGraph } from "@/lib/graph/graph";

const ENDS: Record<AnyGraph["purpose"], string> = {
  goroutine: "End: may start a goroutine",
  "writes-pointer": "End: may store a pointer",
  "third-party": "End: may call third-party code",
  flow: "End: last step",
  calls: "Entry point: no caller was found",
};

const BY_NAME = "Calls are matched by name only, so they may be wrong.";

const READING: Record<AnyGraph["format"], string> = {
  flow: "Choose a step to see its line.",
  dot: BY_NAME,
  paths: BY_NAME,
  source: "A dashed call is a guess from its name.",
};

export function GraphLegend({ graph: { purpose, format } }: { graph: AnyGraph }) {
  return (
    <p className="shrink-0 border-t px-3 py-1 text-xs text-muted">
      <span className="mr-1 inline-block h-2.5 w-4 rounded-full border border-caution bg-caution-soft" />
      {`${ENDS[purpose]}. ${READING[format]} `}
      {format === "paths" && (
        <span className="text-caution">This path list can hold calls that do not exist.</span>
      )}
    </p>
  );
}
