import { db } from "@/lib/db/engine/client";
import type { Finding } from "@/lib/db/generated/client";

/** The columns of a ruling, in a finding or a revision. They move and are cleared together. */
export const NO_RULING = { ruling: null, rulingReason: null, ruledById: null, ruledAt: null };

export type RulingColumns = Pick<Finding, keyof typeof NO_RULING>;

export const findRuling = (id: string) =>
  db().finding.findUniqueOrThrow({ where: { id }, select: { ruling: true, rulingReason: true } });
