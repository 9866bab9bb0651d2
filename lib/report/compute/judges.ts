import { groupBy } from "@/lib/collections";
import { judgeAgainst } from "@/lib/consensus/judges";
import type { Census } from "@/lib/db/reports/census";
import { suggestionsOn } from "@/lib/db/votes/suggestions";
import type { CensusFit } from "@/lib/projects/consensus/fit-census";

/** The crowd, Vetboard's reading and each model against the audit. One with no verdict on any of it is left out. */
export async function judgesOf(census: Census, { audit, fit }: CensusFit) {
  const readings = new Map(census.flatMap(({ id, reading }) => (audit.has(id) ? [[id, reading]] : [])));
  const readingOf = (id: string) => ["bug", "mitigated"].find((verdict) => verdict === readings.get(id));
  const suggestions = audit.size > 0 ? await suggestionsOn([...audit.keys()]) : [];
  const models = Array.from(
    groupBy(suggestions, ({ model }) => model),
    ([name, own]) => {
      const verdicts = new Map(own.map(({ findingId, verdict }) => [findingId, verdict]));
      return { kind: "model" as const, name, ...judgeAgainst(audit, (id) => verdicts.get(id)) };
    },
  );
  return [
    { kind: "crowd" as const, name: null, ...judgeAgainst(audit, (id) => fit.items.get(id)?.crowd?.label) },
    { kind: "reading" as const, name: null, ...judgeAgainst(audit, readingOf) },
    ...models,
  ].filter(({ right }) => right.of > 0);
}
