// Which variable a finding is about.
import { holdsValue, isImported } from "./outline";
import { holds, type Range } from "./syntax/model";
import type { ScreenFile, Token } from "./syntax/screen-file";

/** Columns count from 1, and the end column is just past the range. */
export type FlaggedRange = {
  line: number;
  column?: number | null;
  endLine?: number | null;
  endColumn?: number | null;
};

/** How much a name looks like the variable that a finding is about. */
const Weight = { none: 0, maybePackage: 1, undeclared: 2, constant: 3, called: 3, wider: 4, local: 5 };

function weightOf(file: ScreenFile, token: Token): number {
  const { facts, captures, expressions, entries, text } = file.parsed;
  if (token.isType || token.isLabel || facts.selves?.has(token.text)) return Weight.none;
  const declared = file.localOf(token) ?? captures.declared.get(token.from);
  if (declared)
    return holdsValue(declared.kind) ? (token.isCall ? Weight.called : Weight.local) : Weight.none;
  if (token.isCall) return Weight.none;

  const namesakes = entries.filter(({ name }) => name === token.text);
  const wider = namesakes.find((entry) => holdsValue(entry.kind) && !isImported(file.parsed.chainOf(entry)));
  if (wider) return wider.kind === "constant" ? Weight.constant : Weight.wider;
  const receiver = expressions.before(token.from)?.steps[0];
  if (receiver !== undefined) return facts.selves?.has(receiver) ? Weight.wider : Weight.undeclared;
  // In a snippet, nothing may be declared.
  if (namesakes.length > 0 || /^[A-Z]/.test(token.text)) return Weight.none;
  return text[token.to] === "." ? Weight.maybePackage : Weight.undeclared;
}

export function variableIn(
  file: ScreenFile,
  { line, column, endLine, endColumn }: FlaggedRange,
): Token | null {
  const { lines } = file.parsed;
  const from = lines.startOf(line) + (column ?? 1) - 1;
  const lastLine = endLine ?? line;
  const to = column && endColumn ? lines.startOf(lastLine) + endColumn - 1 : lines.startOf(lastLine + 1);
  const inside = file.tokens.filter((token) => token.to > from && token.from < Math.max(to, from + 1));
  const [first] = inside;
  const isOwnName =
    first &&
    column &&
    first.from <= from &&
    (inside.length === 1 || (!endColumn && weightOf(file, first) >= Weight.undeclared));
  if (isOwnName && weightOf(file, first) > 0) return first;

  const likeliest = (tokens: Token[]) => {
    const weights = tokens.map((token) => weightOf(file, token));
    const most = weights.reduce((a, b) => Math.max(a, b), 0);
    return most > 0 ? (tokens[weights.indexOf(most)] ?? null) : null;
  };
  // A flagged callee is about what it is given, and a flagged operator about its line.
  const call = inside
    .map(({ from: start }) => file.parsed.captures.calls.get(start)?.arguments)
    .findLast(Boolean);
  const onLine = { from: lines.startOf(line), to: lines.startOf(line + 1) };
  const within = (range?: Range | null) =>
    range ? likeliest(file.tokens.filter((token) => holds(range, token))) : null;
  return likeliest(inside) ?? within(call) ?? (inside.length === 0 || call ? within(onLine) : null);
}
