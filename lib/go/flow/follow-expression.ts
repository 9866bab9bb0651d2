import { fieldsOf } from "@/lib/go/syntax/members";
import { child, listed, type Node, quote, textOf } from "@/lib/go/syntax/node";
import { isAssigned, sidesOf } from "@/lib/go/syntax/shapes";
import { typeOf, typeOfLiteral } from "@/lib/go/syntax/type-of";
import { behindPointer } from "@/lib/go/syntax/types";
import { followArgument, followInvocation } from "./follow-call";
import { followSelector } from "./follow-selector";
import { followReturn, followStore } from "./follow-store";
import { giveUp, guessed, inside, pathBehindPointer, type Reference, type Tracer } from "./reference";
import { mayBeArray } from "./standard-types";

/** These consume a value without keeping it. */
const CONSUMERS = new Set([
  "binary_expression",
  "expression_statement",
  "expression_switch_statement",
  "expression_case",
  "go_statement",
  "defer_statement",
]);

const AS_MAP_KEY = "is used as a map key, which may be on purpose";

/** Takes one step outwards: given what an expression's value refers to, what does its parent do with it? */
export function followExpression(tracer: Tracer, node: Node, reference: Reference): void {
  const parent = node.parent;
  if (!parent || isAssigned(node)) return;
  if (parent.type === "parenthesized_expression") tracer.follow(parent, reference);
  else if (parent.type === "selector_expression") followSelector(tracer, parent, reference);
  else if (parent.type === "unary_expression") followUnary(tracer, parent, reference);
  else if (node.field === "operand" && parent.type === "index_expression")
    followIndex(tracer, parent, reference);
  else if (node.field === "operand" && parent.type === "slice_expression")
    followSlice(tracer, parent, reference);
  else if (reference.form !== "storage") followValue(tracer, node, parent, reference);
}

function followValue(tracer: Tracer, node: Node, parent: Node, reference: Reference): void {
  switch (parent.type) {
    case "call_expression":
      followInvocation(tracer, parent, reference);
      break;
    case "argument_list":
      followArgument(tracer, parent.parent ?? parent, parent.children.indexOf(node), reference);
      break;
    case "type_conversion_expression":
      // `handlers[i](x)` parses as a conversion to a generic type.
      if (child(parent, "type")?.type !== "generic_type") tracer.follow(parent, reference);
      else followArgument(tracer, parent, 0, reference);
      break;
    case "variadic_argument":
    case "type_assertion_expression":
    case "composite_literal":
      tracer.follow(parent, reference);
      break;
    case "literal_element":
      followElement(tracer, parent, reference);
      break;
    case "expression_list":
      followListed(tracer, parent, parent.children.indexOf(node), reference);
      break;
    case "send_statement":
      tracer.escapes.push({ kind: "sent", node: parent, reference });
      break;
    case "range_clause":
      followRange(tracer, parent, reference);
      break;
    case "type_switch_statement":
      for (const alias of listed(parent, "alias")) followStore(tracer, alias, reference);
      break;
    case "index_expression":
      giveUp(tracer, node, reference, AS_MAP_KEY);
      break;
    default:
      if (!CONSUMERS.has(parent.type))
        giveUp(tracer, node, reference, `is used in ${quote(parent)}, which was not followed`);
  }
}

function followUnary(tracer: Tracer, node: Node, reference: Reference): void {
  const [first, ...rest] = reference.path;
  if (node.operator === "&") {
    tracer.follow(
      node,
      reference.form === "storage" ? { ...reference, form: "pointer" } : inside(reference, "*"),
    );
  } else if (node.operator === "*" && reference.form !== "storage") {
    if (first === undefined) tracer.follow(node, { ...reference, form: "storage" });
    else tracer.follow(node, first === "*" ? { ...reference, path: rest } : guessed(reference));
  }
}

/** Only an array holds its elements in its own storage. Null when the operand is known to be something else. */
function withinArray(node: Node, reference: Reference): Reference | null {
  if (reference.form !== "storage") return reference;
  const type = typeOf(child(node, "operand"));
  if (type.shape === null) return mayBeArray(type) ? guessed(reference) : null;
  return type.shape === "array" ? reference : null;
}

function followIndex(tracer: Tracer, node: Node, reference: Reference): void {
  const array = withinArray(node, reference);
  if (array) tracer.follow(node, intoElement(array));
}

function followSlice(tracer: Tracer, node: Node, reference: Reference): void {
  const array = withinArray(node, reference);
  if (!array) return;
  if (array.path.length === 0) tracer.follow(node, { ...array, form: "slice" });
  else {
    const sliced = inside(intoElement(array), "[]");
    // Bounds may cut off the element that holds the reference.
    tracer.follow(node, node.children.length > 1 ? guessed(sliced) : sliced);
  }
}

function intoElement(reference: Reference): Reference {
  if (reference.path.length === 0) return { ...reference, form: "storage" };
  const [first, ...path] = pathBehindPointer(reference);
  return { ...reference, path, certain: reference.certain && first === "[]" };
}

function followRange(tracer: Tracer, clause: Node, reference: Reference): void {
  const value = listed(clause, "left")[1];
  if (reference.form === "closure" && reference.path.length === 0) {
    giveUp(tracer, clause, reference, "is used by an iterator");
  } else if (value && reference.path.length > 0) followStore(tracer, value, intoElement(reference));
}

function followElement(tracer: Tracer, element: Node, reference: Reference): void {
  const entry = element.parent?.type === "keyed_element" ? element.parent : element;
  const body = entry.parent;
  if (!body || element.field === "key") {
    giveUp(tracer, element, reference, AS_MAP_KEY);
    return;
  }
  const written = typeOfLiteral(body);
  const type = behindPointer(written);
  const key = child(entry, "key")?.children[0];
  const field = key?.type === "identifier" ? textOf(key) : fieldsOf(type)[body.children.indexOf(entry)]?.name;
  const isCollection = type.shape === "slice" || type.shape === "array" || type.shape === "map";
  const held = inside(reference, isCollection ? "[]" : field ? `.${field}` : "?");
  tracer.follow(body, written.shape === "pointer" ? inside(held, "*") : held);
}

function followListed(tracer: Tracer, list: Node, index: number, reference: Reference): void {
  const statement = list.parent;
  if (statement?.type === "return_statement") followReturn(tracer, statement, index, reference);
  else if (statement) {
    const target = sidesOf(statement).targets[index];
    if (target) followStore(tracer, target, reference);
  }
}
