import type { PathRules } from "@/lib/code/test-paths";
import type { Candidate } from "@/lib/finding/candidate";
import { alertColumns, NO_ALERT, textKeyOf } from "@/lib/ingest/columns";
import type { admissionOf } from "./trust";

export type Outcome = "created" | "updated" | "unchanged";

/** What can be worked out before any database is asked. */
export const prepare = (candidate: Candidate, rules: PathRules) => ({
  candidate,
  columns: alertColumns(candidate.alert ?? NO_ALERT, rules),
  textKey: textKeyOf(candidate),
});
export type Prepared = ReturnType<typeof prepare>;

export type Incoming = Prepared & { admission: ReturnType<typeof admissionOf>; claims: string | null };

export const numberOf = (item: Incoming) => item.candidate.issue?.number ?? 0;
