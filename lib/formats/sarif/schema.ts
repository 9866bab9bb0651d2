// The parts of SARIF 2.1.0 that Vetboard reads. Real logs break the schema often, so a part that is wrong is absent.
import { z } from "zod";
import { LEVELS } from "@/lib/finding/severity";

const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const list = <Schema extends z.ZodType>(schema: Schema) =>
  maybe(z.array(maybe(schema))).transform((items) => items ?? []);
const text = maybe(z.string());
const name = maybe(z.string().min(1).max(1024));
const number = z.union([z.number(), z.string().trim().min(1).transform(Number)]);
const index = maybe(number.pipe(z.int().nonnegative()));
const position = maybe(number.pipe(z.int().positive().max(999_999_999)));
const level = maybe(z.enum(LEVELS));

const message = maybe(
  z.object({ text, markdown: text, id: name, arguments: list(z.union([z.string(), z.number()])) }),
);
const strings = maybe(z.record(z.string(), message));
const artifactLocation = maybe(z.object({ uri: name, uriBaseId: name, index }));
const region = maybe(
  z.object({
    startLine: position,
    endLine: position,
    startColumn: position,
    endColumn: position,
    charOffset: index,
    charLength: index,
    byteOffset: index,
    byteLength: index,
    snippet: maybe(z.object({ text })),
  }),
);
const location = maybe(
  z.object({
    id: index,
    physicalLocation: maybe(z.object({ artifactLocation, region, contextRegion: region })),
    logicalLocations: list(z.object({ name, fullyQualifiedName: name })),
    message,
  }),
);
const step = z.object({ index, location });
const reference = z.object({ id: name, index, toolComponent: maybe(z.object({ name, index })) });
const properties = maybe(
  z.object({
    "security-severity": maybe(number.pipe(z.number().min(0).max(10))),
    tags: list(z.string()),
    cwe: z.preprocess((cwe) => (typeof cwe === "string" ? cwe.split(",") : cwe), list(z.string())),
  }),
);
const fingerprints = maybe(z.record(z.string(), z.string()));

const rule = z.object({
  id: name,
  name,
  shortDescription: message,
  fullDescription: message,
  help: message,
  helpUri: maybe(z.url({ protocol: /^https?$/ }).max(2048)),
  messageStrings: strings,
  defaultConfiguration: maybe(z.object({ level })),
  relationships: list(z.object({ target: reference })),
  properties,
});
const component = z.object({ name, rules: list(rule), globalMessageStrings: strings });

export const sarifResult = z.object(
  {
    ruleId: name,
    ruleIndex: index,
    rule: maybe(reference),
    kind: name,
    level,
    baselineState: name,
    message,
    locations: list(location),
    relatedLocations: list(location),
    analysisTarget: artifactLocation,
    codeFlows: list(z.object({ threadFlows: list(z.object({ locations: list(step) })) })),
    suppressions: list(z.object({ status: name, justification: text })),
    taxa: list(reference),
    provenance: maybe(z.object({ invocationIndex: index })),
    correlationGuid: name,
    fingerprints,
    partialFingerprints: fingerprints,
    properties,
  },
  { error: "It is not a JSON object, so it cannot be a result." },
);

export const sarifRun = z.object({
  tool: z.object({
    driver: component.extend({ name: z.string().min(1).max(1024), version: name, semanticVersion: name }),
    extensions: list(component),
  }),
  columnKind: name,
  results: z.array(z.unknown()).nullish(),
  artifacts: list(z.object({ location: artifactLocation, contents: maybe(z.object({ text })) })),
  originalUriBaseIds: maybe(z.record(z.string(), artifactLocation)),
  threadFlowLocations: list(step),
  invocations: list(
    z.object({
      executionSuccessful: maybe(z.boolean()),
      workingDirectory: artifactLocation,
      toolExecutionNotifications: list(z.object({ level })),
      toolConfigurationNotifications: list(z.object({ level })),
      ruleConfigurationOverrides: list(
        z.object({ descriptor: reference, configuration: z.object({ level }) }),
      ),
    }),
  ),
  versionControlProvenance: list(
    z.object({ repositoryUri: name, revisionId: name, branch: name, mappedTo: artifactLocation }),
  ),
  automationDetails: maybe(z.object({ id: name })),
});

export const sarifLog = z.object({
  version: z
    .string()
    .startsWith("2.1.", {
      error: ({ input }) =>
        `Vetboard reads SARIF 2.1.0, and this log is ${String(input).slice(0, 20)}. The C# compiler writes 2.1 if it is given ErrorLog=FILE,version=2.1.`,
    })
    .optional(),
  runs: z.array(z.unknown()).nullable(),
});

export type SarifRun = z.output<typeof sarifRun>;
export type SarifResult = z.output<typeof sarifResult>;
export type SarifRule = z.output<typeof rule>;
export type SarifMessage = z.output<typeof message>;
export type SarifLocation = z.output<typeof location>;
export type SarifRegion = z.output<typeof region>;
export type ArtifactLocation = z.output<typeof artifactLocation>;
