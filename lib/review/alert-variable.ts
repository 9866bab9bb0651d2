import type { CodeFile, Name } from "@/lib/code/read-code";
import type { Alert } from "@/lib/finding/alert";

/** Tools set a name apart in a message with quotes, or put it last, after a colon. */
const NAME_IN_MESSAGE = /[`'"‘“]([\p{L}\p{N}_$]+)[`'"’”]|: ([\p{L}\p{N}_$]+)\.?$/gu;

/** The variable that an alert is about: one that its message names in the flagged lines, or else the one at its range. */
export function variableOfAlert(code: CodeFile, alert: Required<Alert>): Name | null {
  const { flaggedLine: line, flaggedEndLine, message, locations } = alert;
  if (line === null) return null;
  const endLine = flaggedEndLine ?? line;
  const mentioned = [...(message ?? "").matchAll(NAME_IN_MESSAGE)].map(([, quoted, last]) => quoted ?? last);
  const isVariable = (name: Name) =>
    code.variableAt({ line: name.line, column: name.start + 1, endColumn: name.end + 1 }) === name;
  const named = code.names.find(
    (name) => name.line >= line && name.line <= endLine && mentioned.includes(name.text) && isVariable(name),
  );
  const { column, endColumn } = locations[0] ?? {};
  return named ?? code.variableAt({ line, endLine, column, endColumn }) ?? code.variableAt({ line, endLine });
}
