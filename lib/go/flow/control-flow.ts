import { ancestors, child, isFunction, type Node, ownerOf, textOf } from "@/lib/go/syntax/node";
import { neverReturns } from "./library";

/** A simple statement or a condition. After a condition, `next` is the true branch and then the false one. */
export type Point = {
  node: Node | null;
  next: Point[];
  /** A `continue` whose label is out of sight, and so may belong to a loop further out. */
  guessed?: boolean;
};

type ControlFlow = {
  points: Map<Node, Point>;
  /** For each loop, the point at which its variables take their next values. */
  advances: Map<Node, Point>;
  entry: Point;
  exit: Point;
};

type Target = { label: string | null; breakTo: Point; continueTo: Point | null };
type Builder = ControlFlow & { labels: Map<string, Point>; targets: Target[] };

const SEQUENCES = new Set(["block", "statement_list", "source_file"]);
const CHOICES = new Set(["expression_switch_statement", "type_switch_statement", "select_statement"]);
const graphs = new WeakMap<Node, ControlFlow>();

/** The graph of the function that runs this node. */
export function controlFlowAround(node: Node): ControlFlow {
  const owner = ownerOf(node);
  let graph = graphs.get(owner);
  if (!graph) {
    const exit = junction();
    const builder: Builder = {
      points: new Map(),
      advances: new Map(),
      entry: junction(),
      exit,
      labels: new Map(),
      targets: [],
    };
    builder.entry.next = [link(builder, isFunction(owner) ? child(owner, "body") : owner, exit)];
    graph = builder;
    graphs.set(owner, graph);
  }
  return graph;
}

export function pointOf(node: Node): Point {
  const { points, exit } = controlFlowAround(node);
  return points.get([node, ...ancestors(node)].find((candidate) => points.has(candidate)) ?? node) ?? exit;
}

/** Every point that can follow `start`. `successors` cuts the search short by leaving some out. */
export function pointsAfter(
  start: Point,
  successors: (point: Point) => Point[] = ({ next }) => next,
): Set<Point> {
  const reached = new Set(start.next);
  for (const point of reached) for (const next of successors(point)) reached.add(next);
  return reached;
}

function junction(...next: Point[]): Point {
  return { node: null, next };
}

function step(builder: Builder, node: Node, ...next: Point[]): Point {
  const point = { node, next };
  builder.points.set(node, point);
  return point;
}

function labelPoint(builder: Builder, label: string): Point {
  const point = builder.labels.get(label) ?? junction(builder.exit);
  builder.labels.set(label, point);
  return point;
}

/** Adds a statement that runs on into `next`, and returns the point at which it starts. */
function link(builder: Builder, node: Node | null | undefined, next: Point): Point {
  if (!node) return next;
  if (SEQUENCES.has(node.type))
    return node.children.reduceRight((after, part) => link(builder, part, after), next);
  if (CHOICES.has(node.type)) return linkChoice(builder, node, next);
  switch (node.type) {
    case "if_statement": {
      const branches = ["consequence", "alternative"].map((field) => link(builder, child(node, field), next));
      return link(
        builder,
        child(node, "initializer"),
        step(builder, child(node, "condition") ?? node, ...branches),
      );
    }
    case "for_statement":
      return linkLoop(builder, node, next);
    case "labeled_statement": {
      const point = labelPoint(builder, textOf(child(node, "label")));
      point.next = [link(builder, node.children[1], next)];
      return point;
    }
    case "goto_statement":
      return step(builder, node, labelPoint(builder, textOf(node.children[0])));
    case "break_statement":
    case "continue_statement":
      return linkJump(builder, node);
    case "return_statement":
      return step(builder, node, builder.exit);
    default:
      return step(builder, node, neverReturns(node) ? builder.exit : next);
  }
}

function labelOf(node: Node): string | null {
  return node.parent?.type === "labeled_statement" ? textOf(child(node.parent, "label")) : null;
}

function linkJump(builder: Builder, node: Node): Point {
  const label = textOf(node.children[0]);
  const continues = node.type === "continue_statement";
  const candidates = builder.targets.filter(({ continueTo }) => !continues || continueTo);
  const target = candidates.findLast((candidate) => label === "" || candidate.label === label);
  if (target) return step(builder, node, (continues && target.continueTo) || target.breakTo);
  // A snippet starts at `for`, so the loop's own label is usually cut off.
  const outermost = candidates[0];
  const point = step(builder, node, (continues ? outermost?.continueTo : outermost?.breakTo) ?? builder.exit);
  point.guessed = continues;
  return point;
}

function linkLoop(builder: Builder, node: Node, next: Point): Point {
  const header = node.children.find(({ field }) => field !== "body");
  const advance = junction();
  builder.advances.set(node, advance);
  builder.targets.push({ label: labelOf(node), breakTo: next, continueTo: advance });
  const body = link(builder, child(node, "body"), advance);
  builder.targets.pop();
  if (header?.type === "range_clause") {
    const head = step(builder, header, body, next);
    advance.next = [head];
    return link(builder, child(header, "right"), head);
  }
  const clause = header?.type === "for_clause" ? header : null;
  const condition = clause ? child(clause, "condition") : header;
  const head = condition ? step(builder, condition, body, next) : body;
  advance.next = [link(builder, child(clause, "update"), head)];
  return link(builder, child(clause, "initializer"), head);
}

function linkChoice(builder: Builder, node: Node, next: Point): Point {
  const clauses = node.children.filter(({ type }) => type.endsWith("_case"));
  const alwaysEnters =
    node.type === "select_statement" || clauses.some(({ type }) => type === "default_case");
  const choice = alwaysEnters ? junction() : junction(next);
  builder.targets.push({ label: labelOf(node), breakTo: next, continueTo: null });
  let following = next;
  for (const clause of clauses.toReversed()) {
    const body = clause.children.find(({ type }) => type === "statement_list");
    following = link(
      builder,
      body,
      body?.children.at(-1)?.type === "fallthrough_statement" ? following : next,
    );
    choice.next.push(link(builder, child(clause, "communication") ?? child(clause, "value"), following));
  }
  builder.targets.pop();
  const subject = link(builder, child(node, "value"), link(builder, child(node, "alias"), choice));
  return link(builder, child(node, "initializer"), subject);
}
