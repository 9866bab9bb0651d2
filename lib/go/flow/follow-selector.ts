import { type Field, fieldsOf, memberOf, typeOfField } from "@/lib/go/syntax/members";
import { ancestors, child, type Node, textOf } from "@/lib/go/syntax/node";
import { baseOf, parameterFor, partsOf, sidesOf } from "@/lib/go/syntax/shapes";
import { typeOf } from "@/lib/go/syntax/type-of";
import { behindPointer, elementOf, type GoType } from "@/lib/go/syntax/types";
import { followArgument } from "./follow-call";
import { guessed, inside, pathBehindPointer, type Reference, type Tracer } from "./reference";
import { hasOnlyValueMethods } from "./standard-types";

const HANDS_ON = new Set(["argument_list", "expression_list", "literal_element", "send_statement"]);

/** Names that suggest a function, where a selector could be either a field or a method value. */
const SUGGESTS_FUNCTION =
  /(?:hook|callback|handler|handle|func|fn|cleanup|closer|task|job|action|listener|step)s?$|^(?:go|run|do|close|stop|start|submit)$/i;

/** Follows `x.name`, given what `x` refers to. The name may be a field or a method. */
export function followSelector(tracer: Tracer, selector: Node, operand: Reference): void {
  const name = child(selector, "field");
  let type = typeOf(child(selector, "operand"));
  if (!name || leadsElsewhere(type, operand)) return;
  const member = memberOf(type, name);
  if (!member) {
    followUnknownMember(tracer, selector, type, operand);
    return;
  }
  let reference: Reference | null = operand;
  for (const embedded of member.via) {
    reference = intoField(type, embedded, reference);
    type = typeOfField(embedded);
    if (!reference || leadsElsewhere(type, reference)) return;
  }
  if (member.kind === "method") followMethod(tracer, selector, receiverFor(member.method, type, reference));
  else if (member.kind === "unseen") followUnknownMember(tracer, selector, type, reference);
  else {
    const field = intoField(type, member.field, reference);
    if (field) tracer.follow(selector, field);
  }
}

/** What a pointer or an interface in the variable leads to is no part of the variable. */
function leadsElsewhere({ shape }: GoType, { form }: Reference): boolean {
  return form === "storage" && (shape === "pointer" || shape === "interface");
}

/** What a field of a struct refers to, given what the struct does. Null for nothing. */
function intoField(owner: GoType, field: Field, reference: Reference): Reference | null {
  if (reference.path.length === 0) return { ...reference, form: "storage" };
  const [first, ...path] = pathBehindPointer(reference);
  if (first === `.${field.name}`) return { ...reference, path };
  if (fieldsOf(behindPointer(owner)).some(({ name }) => first === `.${name}`)) return null;
  // The path was made where the type was not in view, so it may name any field, or a promoted one.
  if (first === "?") return guessed({ ...reference, path });
  return field.isEmbedded || !first?.startsWith(".") ? guessed(reference) : null;
}

function followUnknownMember(tracer: Tracer, selector: Node, type: GoType, reference: Reference): void {
  const isCalled = selector.field === "function";
  if (!reference.path.includes(`.${textOf(child(selector, "field"))}`)) {
    const isCopied = reference.form === "storage" && hasOnlyValueMethods(type);
    if (!isCopied && (isCalled || mayBeMethodValue(selector)))
      followMethod(tracer, selector, guessed(addressOf(reference)));
    if (isCalled) return;
  }
  if (reference.path.length > 0) {
    followHeldField(tracer, selector, reference);
    return;
  }
  // A named type with fields is a struct. Without a name, the variable may be a pointer to one.
  const isStruct = reference.form !== "storage" || type.name !== null;
  const isOwnField = isStruct && behindPointer(type).shape === null;
  tracer.follow(selector, { ...reference, form: "storage", certain: reference.certain && isOwnField });
}

function followMethod(tracer: Tracer, selector: Node, receiver: Reference | null): void {
  if (!receiver) return;
  if (selector.field === "function" && selector.parent) followArgument(tracer, selector.parent, -1, receiver);
  else tracer.follow(selector, { ...receiver, form: "closure", path: [], closure: null });
}

function addressOf(reference: Reference): Reference {
  return reference.form === "storage" ? { ...reference, form: "pointer" } : reference;
}

/** Go takes the address, or copies the value, to suit the method. Null when the copy refers to nothing. */
function receiverFor(method: Node, operand: GoType, reference: Reference): Reference | null {
  if (method.type === "method_elem") return reference;
  const { form, path } = reference;
  const takesPointer = parameterFor(method, -1)?.type?.type === "pointer_type";
  if (path.length === 0 && (form === "storage" || form === "pointer"))
    return takesPointer ? addressOf(reference) : null;
  if (takesPointer === (operand.shape === "pointer")) return reference;
  if (takesPointer) return inside(reference, "*");
  return path[0] === "*" ? { ...reference, path: path.slice(1) } : guessed(reference);
}

function followHeldField(tracer: Tracer, selector: Node, reference: Reference): void {
  const path = pathBehindPointer(reference);
  const position = path.indexOf(`.${textOf(child(selector, "field"))}`);
  if (position === 0) tracer.follow(selector, { ...reference, path: path.slice(1) });
  else if (path[0] === "?") tracer.follow(selector, guessed({ ...reference, path: path.slice(1) }));
  // The field may be promoted from an embedded struct, or from the variable through an embedded pointer.
  else if (position > 0) tracer.follow(selector, guessed({ ...reference, path: path.slice(position + 1) }));
  else if (reference.form === "pointer")
    tracer.follow(selector, guessed({ ...reference, form: "storage", path: [] }));
}

/** Without types, `v.Close` and `v.Name` look alike, so names and the destination have to tell them apart. */
function mayBeMethodValue(selector: Node): boolean {
  const parent = selector.parent;
  if (!parent || !HANDS_ON.has(parent.type)) return false;
  const name = textOf(child(selector, "field"));
  // Any call or signature of that name is reason enough for doubt, even one in a comment.
  const { text } = selector.source;
  if (SUGGESTS_FUNCTION.test(name) || text.includes(`.${name}(`) || text.includes(`) ${name}(`)) return true;
  const call = parent.type === "argument_list" && parent.parent ? partsOf(parent.parent) : null;
  if (call && textOf(call.name) !== "append") {
    return parent.children.at(-1) === selector && SUGGESTS_FUNCTION.test(textOf(call.name));
  }
  const statement = ancestors(selector).find(({ type }) => /_(?:statement|declaration|spec)$/.test(type));
  return statement !== undefined && sidesOf(statement).targets.some(holdsFunctions);
}

function holdsFunctions(target: Node): boolean {
  const type = typeOf(target);
  if (type.shape === "function" || elementOf(type).shape === "function") return true;
  const { binding } = baseOf(target);
  return SUGGESTS_FUNCTION.test(binding?.name ?? "") || (binding?.uses.some(isCalledOrYieldsCalls) ?? false);
}

function isCalledOrYieldsCalls(use: Node): boolean {
  const isCalled = (node: Node) => node.field === "function" || node.parent?.type === "generic_type";
  if (use.parent?.type === "index_expression") return isCalled(use.parent);
  if (use.parent?.type !== "range_clause") return isCalled(use);
  return child(use.parent, "left")?.children[1]?.binding?.uses.some(isCalled) ?? false;
}
