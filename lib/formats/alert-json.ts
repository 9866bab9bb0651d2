// An alert as Vetboard writes it, in its export and in its own issues.
import { z } from "zod";
import type { Alert } from "@/lib/finding/alert";
import { LIMITS, requireAlertWithinLimits } from "@/lib/finding/limits";
import { LEVELS } from "@/lib/finding/severity";
import { storable } from "@/lib/finding/text";
import { GRAPH_FORMATS, GRAPH_PURPOSES } from "@/lib/graph/graph";
import { validate } from "@/lib/validate";

const text = z.string().transform(storable);
export const shortText = z.string().max(1024).transform(storable);
export const sourceKey = z.string().max(400).transform(storable);
const webUrl = z
  .url({ protocol: /^https?$/ })
  .max(2048)
  .transform(storable);
const index = z.int().nonnegative().max(999_999_999);
export const orNull = <Schema extends z.ZodType>(schema: Schema) => schema.nullable().default(null);

const graph = z
  .object({
    purpose: z.enum(GRAPH_PURPOSES),
    format: z.enum(GRAPH_FORMATS).default("dot"),
    root: index,
    nodes: z.array(z.object({ label: text, path: text.optional(), line: index.optional() })),
    edges: z.array(z.tuple([index, index])),
    ends: z.array(index).optional(),
  })
  .refine(
    ({ root, nodes, edges, ends = [] }) =>
      [root, ...edges.flat(), ...ends].every((node) => node < nodes.length),
    {
      error: "the root, an edge or an end names a node that is not there",
    },
  );

const location = z.object({
  path: orNull(text),
  line: orNull(index),
  column: orNull(index),
  endLine: orNull(index),
  endColumn: orNull(index),
  message: orNull(text),
  isRelated: z.boolean().default(false),
});

const alertJson = z.object({
  tool: shortText,
  repository: orNull(text),
  path: orNull(text),
  commit: orNull(shortText),
  startLine: orNull(index),
  endLine: orNull(index),
  message: orNull(text),
  kind: orNull(shortText),
  variable: orNull(text),
  flaggedLine: orNull(index),
  snippet: orNull(text),
  graphs: z.array(graph).default([]),
  locations: z.array(location).max(LIMITS.locations).default([]),
  flaggedEndLine: orNull(index),
  isUncommitted: z.boolean().default(false),
  level: orNull(z.enum(LEVELS)),
  securitySeverity: orNull(z.number().min(0).max(10)),
  cwes: z.array(shortText).default([]),
  ruleHelp: orNull(text),
  ruleHelpMarkdown: orNull(text),
  ruleHelpUrl: orNull(webUrl),
  isSuppressed: z.boolean().default(false),
  suppressionReason: orNull(text),
});

export const lineageJson = z.object({ key: sourceKey, series: shortText, fingerprint: orNull(shortText) });

export function readAlert(value: unknown): Alert {
  const alert = validate(alertJson, value);
  requireAlertWithinLimits(alert);
  return alert;
}
