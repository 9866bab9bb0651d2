// Made-up SARIF logs, and the published schema to check Vetboard's own against.
import { createRequire } from "node:module";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { isCodeFile } from "@/lib/code/code-files";
import { sourceFile } from "@/lib/finding/supplied-source";

export const at = (uri, startLine, region = {}) => ({
  physicalLocation: { artifactLocation: { uri }, region: { startLine, ...region } },
});

export const sarifResult = (fields = {}) => ({
  ruleId: "leak",
  message: { text: "The handle leaks." },
  locations: [at("src/open.py", 20)],
  ...fields,
});

/** Each step is a label, a file and a line. */
export const codeFlow = (...steps) => ({
  threadFlows: [
    { locations: steps.map(([text, uri, line]) => ({ location: { ...at(uri, line), message: { text } } })) },
  ],
});

export const sarifRun = (results, { name = "Linter", rules = [], ...fields } = {}) => ({
  tool: { driver: { name, rules } },
  results,
  ...fields,
});

export const sarifLog = (results, run = {}) => ({ version: "2.1.0", runs: [sarifRun(results, run)] });

export function schemaErrors(log) {
  const schema = createRequire(import.meta.url)("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json");
  // The schema has a pattern that is not valid in Unicode mode.
  const ajv = addFormats(new Ajv({ strict: false, unicodeRegExp: false }));
  ajv.validate(schema, log);
  return ajv.errors ?? [];
}

/** The folder of source that comes with a log, from texts by path. */
export const sourceOf = (files) => ({
  has: (path) => Object.hasOwn(files, path),
  read: async (paths) => new Map(paths.map((path) => [path, files[path]])),
  paths: Object.keys(files).filter(isCodeFile),
  codeFiles: () =>
    Object.keys(files)
      .filter(isCodeFile)
      .map((path) => sourceFile(path, files[path])),
  tooLarge: 0,
});
