import type { Point } from "@/lib/go/flow/control-flow";
import {
  ancestors,
  type Binding,
  child,
  contains,
  descendants,
  isWholeFile,
  listed,
  type Node,
  ownerOf,
  textOf,
  unwrap,
} from "@/lib/go/syntax/node";
import { assignedValue, isAssigned, isPrivate, onlyValueOf, sidesOf } from "@/lib/go/syntax/shapes";
import { type Loop, pointInLoop, restOfIteration } from "./loop";

/** Whether another iteration can follow a node. With `never`, `exit` is the statement that leaves the loop. */
type Continuation = { continues: "yes" | "perhaps" } | { continues: "never"; exit: Node | null };

/** For each variable whose value is known, whether it is true or non-nil. */
type Facts = Map<Binding, boolean>;

export function continuationAfter(loop: Loop, node: Node): Continuation {
  const start = pointInLoop(loop, node);
  if (!contains(child(loop.node, "body"), node)) return { continues: "perhaps" };
  const neighbours = assignmentsAround(start);
  const facts = factsFrom(loop, neighbours);
  const feasible = (point: Point) => {
    const outcome = point.node?.field === "condition" ? evaluate(point.node, facts) : null;
    return outcome === null ? point.next : point.next.slice(outcome ? 0 : 1, outcome ? 1 : 2);
  };
  const possible = restOfIteration(loop, start, feasible);
  if (!possible.has(loop.advance)) return { continues: "never", exit: exitAmong(loop, [start, ...possible]) };

  const guards = guardsOf(loop, node);
  const written = new Set(neighbours.map(({ binding }) => binding));
  const isDoubtful = ({ guessed, node: condition }: Point) => {
    if (condition?.field !== "condition" || evaluate(condition, facts) !== null) return guessed;
    const isRelated =
      guards.some((guard) => textOf(guard) === textOf(condition)) ||
      descendants(condition).some(({ binding }) => binding && written.has(binding));
    return isRelated && descendants(condition.parent ?? condition).some(isJump);
  };
  const assured = restOfIteration(loop, start, (point) => (isDoubtful(point) ? [] : feasible(point)));
  const mayBeLast = hasOneElement(loop) || guards.some(picksLastIteration);
  return { continues: assured.has(loop.advance) && !mayBeLast ? "yes" : "perhaps" };
}

/** The conditions of the `if` statements and cases around a node, within the loop. */
export function guardsOf(loop: Loop, node: Node): Node[] {
  return ancestors(node)
    .filter((outer) => outer !== loop.node && contains(loop.node, outer))
    .flatMap((outer) => child(outer, outer.type === "expression_case" ? "value" : "condition") ?? [])
    .filter((guard) => !contains(guard, node));
}

function isJump({ type }: Node): boolean {
  return type === "break_statement" || type === "return_statement" || type === "goto_statement";
}

function exitAmong(loop: Loop, points: Point[]): Node | null {
  const inside = points.flatMap(({ node }) => (node && contains(loop.node, node) ? [node] : []));
  return inside.findLast(isJump) ?? inside.at(-1) ?? null;
}

/** The targets of the assignments that run in one straight line with a point. */
function assignmentsAround({ node }: Point): Node[] {
  const statements = node?.parent?.type === "statement_list" ? node.parent.children : [];
  const position = node ? statements.indexOf(node) : -1;
  const isSimple = ({ type }: Node) =>
    /^(?:assignment|expression|inc|dec)_statement$|_declaration$/.test(type);
  const end = statements.findIndex((statement, index) => index > position && !isSimple(statement));
  return statements
    .slice(0, end === -1 ? undefined : end)
    .flatMap((statement) =>
      /^(?:inc|dec)_/.test(statement.type) ? statement.children : sidesOf(statement).targets,
    );
}

/** Reads flags such as `done = true` and `found = &v`, where the rest of the iteration cannot change them. */
function factsFrom(loop: Loop, targets: Node[]): Facts {
  const facts: Facts = new Map();
  for (const target of targets) {
    const { binding } = target;
    const value = assignedValue(target);
    const isSet = value?.type === "true" || (value?.type === "unary_expression" && value.operator === "&");
    if (!binding || facts.has(binding) || (!isSet && value?.type !== "false")) continue;
    if ((binding.declaration || isWholeFile(target)) && !isPrivate(binding)) continue;
    const writes = binding.uses.filter(
      (use) => use !== target && isAssigned(use) && contains(loop.node, use),
    );
    const later = writes.length > 0 ? restOfIteration(loop, pointInLoop(loop, target)) : new Set<Point>();
    const mayChange = (write: Node) =>
      ownerOf(write) !== ownerOf(loop.node) || later.has(pointInLoop(loop, write));
    if (!writes.some(mayChange)) facts.set(binding, isSet);
  }
  return facts;
}

function evaluate(expression: Node | null, facts: Facts): boolean | null {
  if (!expression) return null;
  const node = unwrap(expression);
  if (node.binding) return facts.get(node.binding) ?? null;
  const left = evaluate(
    child(node, "left") ?? (node.operator === "!" ? child(node, "operand") : null),
    facts,
  );
  const right = child(node, "right");
  if (node.operator === "&&" || node.operator === "||") {
    const decisive = node.operator === "||";
    const other = evaluate(right, facts);
    if (left === decisive || other === decisive) return decisive;
    return left === null || other === null ? null : !decisive;
  }
  if (left === null) return null;
  if (node.operator === "!") return !left;
  return right?.type === "nil" ? left === (node.operator === "!=") : null;
}

function hasOneElement(loop: Loop): boolean {
  const ranged = loop.isRange ? child(loop.node.children[0], "right") : null;
  const literal = (ranged && onlyValueOf(ranged.binding)) ?? ranged;
  return literal?.type === "composite_literal" && listed(literal, "body").length === 1;
}

/** Such as `i == len(items)-1`, `i+1 == n` or `i == last`. */
function picksLastIteration(guard: Node): boolean {
  const text = textOf(guard);
  return /[=>]=/.test(text) && /[-+] ?1\b|\blast(?:Index|Idx)?\b(?! ==|\.)/.test(text);
}
