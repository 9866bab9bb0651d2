import type { CodeFile, Name } from "@/lib/code/read-code";
import type { Alert } from "@/lib/finding/alert";

/** Tools set a name apart in a message with quotes, or put it last, after a colon. */
const NAME_IN_MESSAGE = /[`'"‘“]([\p{L}\p{N}_$]+)[`'"’”]|: ([\p{L}\p{N}_$]+)\.?$/gu;

/** The variable that an alert is about: one that its message names in the flagged lines, or else the one at its range. */
export function flaggedVariable(code: CodeFile, alert: Required<Alert>): Name | null {
  const { flaggedLine: line, flaggedEndLine, message, locations } = alert;
  if (line === null) return null;
  const endLine = flaggedEndLine ?? line;
  const flagged = code.names.filter((name) => !name.isCall && name.line >= line && name.line <= endLine);
  const [named] = [...(message ?? "").matchAll(NAME_IN_MESSAGE)].flatMap(([, quoted, last]) =>
    flagged.filter(({ text }) => text === (quoted ?? last)),
  );
  const [place] = locations;
  const columns = { column: place?.column ?? undefined, endColumn: place?.endColumn ?? undefined };
  return named ?? code.variableAt({ line, endLine, ...columns }) ?? code.variableAt({ line, endLine });
}
