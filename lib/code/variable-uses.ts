// A variable's uses within one file, and what each does to it.
import type { Use } from "@/lib/finding/marks";
import { type Called, holds, type Range } from "./syntax/model";
import type { ScreenFile, Token } from "./syntax/screen-file";

/** Of more, those around the chosen one are kept. */
const MOST_USES = 500;
const OWN = "self";

type Effect = Pick<Use, "kind" | "byAddress" | "callee" | "note">;

export function usesOfVariable(file: ScreenFile, token: Token): Use[] {
  const local = file.localOf(token);
  const namesakes = file.tokens.filter((other) => other.text === token.text && file.localOf(other) === local);
  const uses = local ? namesakes : sameWiderVariable(file, token, namesakes);
  const declaration = uses.find((use) => isDeclaration(file, use));
  const declared: Effect = {
    kind: "declared",
    byAddress: false,
    callee: null,
    note: local?.kind === "parameter" ? "a parameter" : "declared",
  };
  const calls = [...file.parsed.captures.calls.values()].sort((a, b) => a.from - b.from);
  const start = Math.max(0, Math.min(uses.indexOf(token) - MOST_USES / 2, uses.length - MOST_USES));
  return uses.slice(start, start + MOST_USES).map((use) => ({
    ...file.spanOf(use),
    name: use.text,
    leavesLoop: false,
    ...(use === declaration ? declared : effectOf(file, use, calls)),
  }));
}

const isDeclaration = ({ parsed }: ScreenFile, { from, isShorthand }: Token) =>
  !isShorthand && parsed.captures.declared.has(from);

/** `a.size` and `b.size` are different variables, but `this.size` may be written as `size`. */
function sameWiderVariable(file: ScreenFile, token: Token, namesakes: Token[]): Token[] {
  const { expressions, captures, facts, scopes } = file.parsed;
  const isField = ({ from, isShorthand }: Token) =>
    !isShorthand && captures.declared.get(from)?.kind === "field" && !expressions.isMember(from);
  const receiverOf = (use: Token) => {
    const path = expressions.before(use.from)?.steps.join(".") ?? "";
    const isOwn = path === "" ? isField(use) || facts.hasImplicitSelf : facts.selves?.has(path);
    return isOwn ? OWN : path;
  };
  const receiver = receiverOf(token);
  // Where there is no `this`, a field's declaration stands for that member of any value.
  const isAnyMember = isField(token) && !namesakes.some((use) => !isField(use) && receiverOf(use) === OWN);
  const area =
    receiver !== OWN && scopes.local(receiver.split(".")[0] ?? "", token.from)
      ? file.outermostFunction(token.from)
      : null;
  return namesakes.filter((use) => {
    if (use === token || (isField(use) && receiver !== "")) return true;
    if (isAnyMember) return use.isLabel || expressions.isMember(use.from);
    return !use.isLabel && receiverOf(use) === receiver && (!area || holds(area, use));
  });
}

function effectOf(file: ScreenFile, token: Token, calls: Called[]): Effect {
  const { text, scopes, expressions } = file.parsed;
  // An index is only read, wherever the element goes.
  const isOperandOf = (range: Range) =>
    holds(range, token) && !/[[(][^\])]*$/.test(text.slice(range.from, token.from).replace(/^[\s(*&[]+/, ""));
  const byAddress = file.marks.get("address")?.some(isOperandOf) ?? false;
  const target = file.marks.get("written")?.find(isOperandOf);
  if (target || token.isLabel || isDeclaration(file, token)) {
    const isPart =
      target && (/^\)?(?:[.[]|->)/.test(text.slice(token.to, target.to)) || text[target.from] === "*");
    return { kind: "written", byAddress, callee: null, note: isPart ? "written through" : "set" };
  }

  const next = calls.find(({ from }) => from >= token.to);
  if (next && /^[\s.?!&>:-]+$/.test(text.slice(token.to, next.from)) && expressions.isMember(next.from))
    return { kind: "read", byAddress, callee: next.name, note: `its ${next.name} is called` };
  const holder = scopes.at(token.from).function;
  const call = calls.findLast(
    ({ arguments: list, from }) => list && holds(list, token) && scopes.at(from).function === holder,
  );
  const isEvaluated = !file.marks.get("unevaluated")?.some((range) => holds(range, token));
  if (call && !token.isCall && isEvaluated)
    return {
      kind: "passed",
      byAddress,
      callee: call.name,
      note: `${byAddress ? "address passed" : "passed"} to ${call.name}`,
    };
  return {
    kind: "read",
    byAddress,
    callee: null,
    note: token.isCall ? "called" : byAddress ? "address taken" : "read",
  };
}
