import { insertChanges } from "@/lib/db/projects/changes";

export type Values = Record<string, string | number | boolean | string[] | null>;

/** A change with no actor is Vetboard's own. `memberId` and `findingId` are whom and what it is about. */
export type Parties = { projectId: number; actorId: number | null; memberId?: number; findingId?: string };

const asText = (value: Values[string] | undefined): string | null =>
  value == null ? null : String(value) || null;

/** Logs each setting in `after` that differs from `before`. Call it in the transaction that makes the change. */
export async function logChanges(parties: Parties, before: object, after: Values): Promise<void> {
  const changes = Object.entries(after)
    .map(([setting, value]) => ({
      ...parties,
      setting,
      before: asText((before as Values)[setting]),
      after: asText(value),
    }))
    .filter((change) => change.before !== change.after);
  if (changes.length > 0) await insertChanges(changes);
}
