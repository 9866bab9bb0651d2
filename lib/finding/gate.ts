// The gate fails a CI job for what its run reports.
import { z } from "zod";

export const GATES = ["new", "bug"] as const;
export type Gate = (typeof GATES)[number];

export const gateQuery = z.object({
  failOn: z
    .enum(GATES)
    .describe(
      "`new`: the default branch did not have it, and it is neither suppressed nor settled as harmless. `bug`: it is settled as a bug. A standing rule counts as settling",
    ),
  cursor: z
    .string()
    .regex(/^[\w-]{1,100}$/, "Pass a page's `nextCursor`.")
    .optional(),
});
export type GateQuery = z.output<typeof gateQuery>;

/** A CI job may read it, so it has no source and no vote. */
const gateFinding = z.object({
  id: z.string(),
  path: z.string().nullable(),
  line: z.int().nullable(),
  tool: z.string(),
  rule: z.string().nullable(),
  url: z.string(),
});
export type GateFinding = z.output<typeof gateFinding>;

export const gatePage = z.object({
  items: z.array(gateFinding).describe("The gate passes if there are none"),
  nextCursor: z.string().nullable(),
});
export type GatePage = z.output<typeof gatePage>;
