import { z } from "zod";
import { type ImportEntry, issueKey, pageKey } from "@/lib/finding/candidate";
import { COVERAGES } from "@/lib/finding/coverage";
import { storable } from "@/lib/finding/text";
import { VERDICTS } from "@/lib/finding/verdict";
import { validate } from "@/lib/validate";
import { lineageJson, orNull, readAlert, shortText } from "./alert-json";

const exportedFacts = z.object({
  tracker: orNull(z.string().max(255).toLowerCase().transform(storable)),
  number: orNull(z.int32().positive()),
  labels: z.array(shortText).nullish(),
  issueState: z.enum(["open", "closed"]).optional().catch(undefined),
  reactionCounts: z.record(z.enum(VERDICTS), z.int32().nonnegative()).nullish(),
  lineage: orNull(lineageJson),
  goVersion: orNull(shortText),
  isReported: z.boolean().default(true),
  coverage: orNull(z.enum(COVERAGES)),
});

const time = orNull(z.iso.datetime().transform((text) => new Date(text)));

const exportedHistory = z
  .object({
    branch: orNull(shortText),
    category: orNull(shortText),
    firstSeenAt: time,
    firstSeenCommit: orNull(shortText),
    fixedAt: time,
    fixedCommit: orNull(shortText),
  })
  .transform(({ firstSeenAt, firstSeenCommit, ...others }) => ({
    ...others,
    createdAt: firstSeenAt ?? new Date(),
    firstCommit: firstSeenCommit,
  }));

export const isExportedFinding = (value: object): boolean => "tool" in value && "snippet" in value;

/** One line of Vetboard's own export. Its votes are left behind: nobody cast them here. */
export function exportedFindingEntry(value: object): ImportEntry {
  const alert = readAlert(value);
  const {
    tracker,
    number,
    labels,
    issueState: state,
    reactionCounts,
    lineage,
    ...carried
  } = validate(exportedFacts, value);
  return {
    outcome: "candidate",
    candidate: {
      key: number === null ? (lineage?.key ?? pageKey(alert)) : issueKey(tracker, number, alert),
      origin: "export",
      issue:
        number === null
          ? null
          : {
              tracker,
              number,
              state,
              labels: labels ?? undefined,
              reactionCounts: reactionCounts ?? undefined,
            },
      text: { title: "", body: JSON.stringify(alert) },
      claims: lineage?.key,
      carried: { ...carried, series: lineage?.series ?? null, fingerprint: lineage?.fingerprint ?? null },
      history: validate(exportedHistory, value),
      alert,
      problem: null,
    },
  };
}
