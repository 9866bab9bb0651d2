import { z } from "zod";
import { GRAPH_FORMATS, GRAPH_PURPOSES } from "@/lib/graph/graph";
import { COVERAGES } from "./coverage";
import { LEVELS } from "./severity";
import { STATUSES } from "./status";
import { VERDICTS } from "./verdict";

const text = z.string().nullable();
const integer = z.int().nullable();
const time = z.iso.datetime();
const account = z.enum(["github", "local", "deleted", "simulated"]);
const verdict = z.enum(VERDICTS);

/** A finding in the API and the export. A field may be added, and never removed or renamed. */
export const findingRecord = z.object({
  id: z.string(),
  tracker: text,
  number: integer,
  issueState: text.describe("open, closed, or gone once the issue is deleted or transferred"),
  revision: z.int(),
  tool: z.string(),
  repository: text,
  path: text,
  commit: text,
  startLine: integer,
  endLine: integer,
  message: text,
  kind: text,
  variable: text,
  flaggedLine: integer,
  snippet: text.describe("Exactly as quoted, each line ending in LF"),
  graphs: z.array(
    z.object({
      purpose: z.enum(GRAPH_PURPOSES),
      format: z.enum(GRAPH_FORMATS),
      root: z.int(),
      nodes: z.array(z.object({ label: z.string(), path: z.string().optional(), line: z.int().optional() })),
      edges: z.array(z.tuple([z.int(), z.int()])),
      ends: z.array(z.int()).optional().describe("Where paths end. Only if one ends where another goes on"),
    }),
  ),
  locations: z
    .array(
      z.object({
        path: text,
        line: integer,
        column: integer.describe("From 1, in UTF-16 units"),
        endLine: integer,
        endColumn: integer.describe("The first column after it"),
        message: text,
        isRelated: z.boolean(),
      }),
    )
    .describe("Every place that its result names, in the log's order. The first is the flagged one"),
  flaggedEndLine: integer.describe("When given, the snippet's lines outside the flagged ones are context"),
  isUncommitted: z.boolean().describe("The file differs from the one in the commit"),
  level: z.enum(LEVELS).nullable(),
  securitySeverity: z.number().nullable().describe("From 0 to 10"),
  cwes: z.array(z.string()),
  ruleHelp: text,
  ruleHelpMarkdown: text.describe("Only where the log has Markdown that differs from the text"),
  ruleHelpUrl: text,
  isSuppressed: z.boolean().describe("Suppressed in the tool's own log"),
  suppressionReason: text,
  isReported: z.boolean().describe("False once a later run of its tool has left it out"),
  goVersion: text,
  lineage: z
    .object({ key: z.string(), series: z.string(), fingerprint: text })
    .nullable()
    .describe("Opaque. It lets an import or a later run recognize a result of SARIF or of a scan"),
  labels: z.array(z.string()),
  copyGroup: text.describe("Shared by copies"),
  coverage: z.enum(COVERAGES).nullable(),
  reading: z
    .object({ suggestion: z.enum(["bug", "mitigated", "unsure"]), line: integer, reason: z.string() })
    .nullable(),
  reactionCounts: z
    .record(verdict, z.int())
    .nullable()
    .describe("From an imported export. They are not votes"),
  votes: z
    .array(
      z.object({
        reviewer: z.string(),
        verdict,
        account,
        isExpert: z.boolean(),
        reason: text,
        line: integer,
        tags: z.array(z.string()),
      }),
    )
    .nullable()
    .describe("Those that count. Null, like the reading and the consensus, while withheld"),
  suggestions: z
    .array(
      z.object({
        model: z.string(),
        verdict,
        confidence: z.number().nullable(),
        reason: text,
        line: integer,
      }),
    )
    .nullable()
    .describe("Those of models. They never count, and are withheld like the votes"),
  ruling: z
    .object({ verdict, reason: text, by: text, account: account.nullable(), at: time.nullable() })
    .nullable()
    .describe("A maintainer's, which outranks the votes. Who made it and when are null for an old one"),
  consensus: z
    .object({ status: z.enum(STATUSES), verdict: verdict.nullable(), confidence: z.number().nullable() })
    .nullable(),
  branch: text.describe("The branch on which this record shows it. Null for the default branch"),
  category: text.describe("That of its SARIF run"),
  firstSeenAt: time,
  firstSeenCommit: text,
  fixedAt: time.nullable().describe("When a run left it out, and its flagged code was changed or gone"),
  fixedCommit: text,
  standingRule: z
    .object({ id: z.int(), verdict, reason: text })
    .nullable()
    .describe(
      "The one that decides it. Null once an expert's vote or a ruling outranks it, in `next`, and for a model",
    ),
});
export type FindingRecord = z.output<typeof findingRecord>;
