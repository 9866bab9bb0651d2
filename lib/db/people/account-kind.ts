import { raw } from "@/lib/db/engine/sql";
import type { Reviewer } from "@/lib/db/generated/client";

/** The first kind whose column is set applies. An account with none is local. */
const KINDS = [
  ["deleted", "isDeleted"],
  ["simulated", "isSimulated"],
  ["github", "githubId"],
] as const;

export const ACCOUNT_KINDS = [...KINDS.map(([kind]) => kind), "local"] as const;
export type AccountKind = (typeof ACCOUNT_KINDS)[number];

export const accountKindOf = (reviewer: Reviewer): AccountKind =>
  KINDS.find(([, column]) => reviewer[column])?.[0] ?? "local";

/** How a page names them. */
export const personOf = (reviewer: Reviewer) => ({ name: reviewer.name, account: accountKindOf(reviewer) });

/** `accountKindOf` for the reviewer `r` of a query. */
export const ACCOUNT_KIND = raw(
  `CASE ${KINDS.map(([kind, column]) => `WHEN r."${column}" <> '0' THEN '${kind}'`).join(" ")} ELSE 'local' END`,
);
