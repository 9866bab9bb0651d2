import { Prisma, type Reviewer } from "@/lib/db/generated/client";

/** The first kind whose column is set applies. An account with none is local. */
const KINDS = [
  ["deleted", "isDeleted"],
  ["simulated", "isSimulated"],
  ["github", "githubId"],
] as const;

export type AccountKind = (typeof KINDS)[number][0] | "local";

export const accountKindOf = (reviewer: Reviewer): AccountKind =>
  KINDS.find(([, column]) => reviewer[column])?.[0] ?? "local";

/** The same for the reviewer `r` of a query. */
export const ACCOUNT_KIND = Prisma.raw(
  `CASE ${KINDS.map(([kind, column]) => `WHEN r."${column}" <> '0' THEN '${kind}'`).join(" ")} ELSE 'local' END`,
);
