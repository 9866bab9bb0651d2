// A variable's uses within one file, and what each does to it.
import type { Use } from "@/lib/finding/marks";
import { holdsValue } from "./outline";
import { type Called, holds, type Range } from "./syntax/model";
import type { ScreenFile, Token } from "./syntax/screen-file";

/** Columns count from 1, and the end column is just past the range. */
export type FlaggedRange = {
  line: number;
  column?: number | null;
  endLine?: number | null;
  endColumn?: number | null;
};

/** How much a name looks like the variable that a finding is about. Zero for what is no variable. */
function weightOf(file: ScreenFile, token: Token): number {
  const { facts, captures, expressions, entries, text } = file.parsed;
  const local = file.localOf(token);
  if (token.isType || token.isLabel || facts.selves?.has(token.text)) return 0;
  if (local) return holdsValue(local.kind) ? (token.isCall ? 2 : 4) : 0;
  const own = captures.declared.get(token.from);
  if (own) return holdsValue(own.kind) ? 4 : 0;
  if (token.isCall) return 0;
  const namesakes = entries.filter(({ name }) => name === token.text);
  if (namesakes.some((entry) => holdsValue(entry.kind) && !file.parsed.chainOf(entry).startsWith(">")))
    return namesakes.some(({ kind }) => kind === "constant") ? 2 : 3;
  const receiver = expressions.before(token.from)?.steps;
  if (receiver) return facts.selves?.has(receiver[0] ?? "") ? 3 : 1;
  // In a snippet, nothing may be declared. A name before a dot may as well be a package.
  return namesakes.length > 0 || /^[A-Z]|^(?:nil|null|true|false)$/.test(token.text)
    ? 0
    : text[token.to] === "."
      ? 0.5
      : 1;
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
    (inside.length === 1 || (!endColumn && weightOf(file, first) >= 1));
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

export function usesOfVariable(file: ScreenFile, token: Token): Use[] {
  const { expressions, captures, facts, scopes } = file.parsed;
  const local = file.localOf(token);
  // `a.size` and `b.size` are different variables, but `this.size` may be written as `size`.
  const receiverOf = ({ from }: Token) => {
    const steps = expressions.before(from)?.steps.join(".");
    const declared = captures.declared.get(from);
    const isOwn = steps === undefined ? declared?.kind === "field" : facts.selves?.has(steps);
    return isOwn ? (facts.hasImplicitSelf ? "" : "self") : (steps ?? "");
  };
  const receiver = receiverOf(token);
  const isWide =
    receiver === "" || receiver === "self" || !scopes.local(receiver.split(".")[0] ?? "", token.from);
  const area = local || isWide ? null : file.outermostFunction(token.from);
  const uses = file.tokens.filter((other) => {
    if (other.text !== token.text || file.localOf(other) !== local) return false;
    if (local || other === token) return true;
    if (
      captures.declared.get(other.from)?.kind === "field" &&
      receiver !== "" &&
      !expressions.isMember(other.from)
    )
      return true;
    return (
      !other.isLabel &&
      (receiverOf(other) === receiver ||
        (receiver === "self" && !expressions.isMember(token.from) && expressions.isMember(other.from))) &&
      (!area || holds(area, other))
    );
  });
  const declaration = uses.find(({ from }) => captures.declared.has(from));
  const calls = [...captures.calls.values()];
  return uses.map((use) => ({
    ...file.spanOf(use),
    name: use.text,
    leavesLoop: false,
    ...(use === declaration
      ? {
          kind: "declared",
          byAddress: false,
          callee: null,
          note: local?.kind === "parameter" ? "a parameter" : "declared",
        }
      : effectOf(file, use, calls)),
  }));
}

function effectOf(
  file: ScreenFile,
  token: Token,
  calls: Called[],
): Pick<Use, "kind" | "byAddress" | "callee" | "note"> {
  const { text, scopes, captures, expressions } = file.parsed;
  // An index is only read, wherever the element goes.
  const isOperandOf = (range: Range) =>
    holds(range, token) && !/[[(][^\])]*$/.test(text.slice(range.from, token.from).replace(/^[\s(*&[]+/, ""));
  const byAddress = file.marks.get("address")?.some(isOperandOf) ?? false;
  const plain = { byAddress, callee: null };
  const target = file.marks.get("written")?.find(isOperandOf);
  if (captures.declared.has(token.from)) return { ...plain, kind: "written", note: "set" };
  if (target) {
    const isPart = /^\)?(?:[.[]|->)/.test(text.slice(token.to, target.to)) || text[target.from] === "*";
    return { ...plain, kind: "written", note: isPart ? "written through" : "set" };
  }

  const method = file.tokens[file.tokens.indexOf(token) + 1];
  if (
    method?.isCall &&
    expressions.isMember(method.from) &&
    /^[\s.?!&>:-]+$/.test(text.slice(token.to, method.from))
  )
    return { byAddress, kind: "read", callee: method.text, note: `its ${method.text} is called` };
  const holder = scopes.at(token.from).function;
  const call = calls
    .filter(({ arguments: list, from }) => list && holds(list, token) && scopes.at(from).function === holder)
    .sort((a, b) => b.from - a.from)[0];
  if (call && !token.isCall)
    return {
      byAddress,
      kind: "passed",
      callee: call.name,
      note: `${byAddress ? "address passed" : "passed"} to ${call.name}`,
    };
  return { ...plain, kind: "read", note: token.isCall ? "called" : byAddress ? "address taken" : "read" };
}
