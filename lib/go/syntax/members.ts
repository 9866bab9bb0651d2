import { child, type Node, namesOf, rootOf, textOf } from "./node";
import { parametersOf } from "./shapes";
import { behindPointer, type GoType, pointerTo, typeFrom } from "./types";

export type Field = { name: string; isEmbedded: boolean; declaration: Node };

/** What `x.name` means. `via` holds the embedded fields that it is promoted through, outermost first. */
export type Member = { via: Field[] } & (
  | { kind: "field"; field: Field }
  | { kind: "method" /** A declaration, or an element of an interface. */; method: Node }
  | { kind: "unseen" /** The one type that is out of view, and so must have the member. */; owner: GoType }
);

const DEEPEST_EMBEDDING = 8;
const MOST_EMBEDDED = 200;
const knownFields = new WeakMap<Node, Field[]>();

/** A struct's own fields in order. An embedded field goes by the name of its type. */
export function fieldsOf({ shape, syntax }: GoType): Field[] {
  if (shape !== "struct" || !syntax) return [];
  const fields = knownFields.get(syntax) ?? (syntax.children[0]?.children ?? []).flatMap(declaredFields);
  knownFields.set(syntax, fields);
  return fields;
}

function declaredFields(declaration: Node): Field[] {
  const names = namesOf(declaration);
  if (names.length > 0) return names.map((name) => ({ name: textOf(name), isEmbedded: false, declaration }));
  const name = textOf(child(declaration, "type")).replace(/\[.*/s, "").replace(/^.*\./, "");
  return [{ name, isEmbedded: true, declaration }];
}

export function typeOfField({ isEmbedded, declaration }: Field): GoType {
  const type = typeFrom(child(declaration, "type"));
  return isEmbedded && textOf(declaration).startsWith("*") ? pointerTo(type) : type;
}

/** Finds a field or method by Go's rule that the shallowest wins. Null unless the visible code settles it. */
export function memberOf(type: GoType, name: Node): Member | null {
  const wanted = textOf(name);
  const unseen: Member[] = [];
  let level = [{ owner: behindPointer(type), via: [] as Field[] }];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth === DEEPEST_EMBEDDING || level.length > MOST_EMBEDDED) return null;
    // A type that is out of view may hide anything deeper.
    const unlessHidden = (member: Member) => (unseen.length > 0 ? null : member);
    for (const { owner, via } of level) {
      const field = fieldsOf(owner).find((candidate) => candidate.name === wanted);
      if (field) return unlessHidden({ kind: "field", field, via });
      const [method, rival] = methodsOf(owner, name);
      if (method === null || rival !== undefined) return null;
      if (method) return unlessHidden({ kind: "method", method, via });
    }
    for (const { owner, via } of level)
      if (owner.shape === null || (owner.shape === "interface" && isOpen(owner)))
        unseen.push({ kind: "unseen", via, owner });
    level = level.flatMap(({ owner, via }) =>
      fieldsOf(owner)
        .filter(({ isEmbedded }) => isEmbedded)
        .map((field) => ({ owner: behindPointer(typeOfField(field)), via: [...via, field] })),
    );
  }
  // A single file does not show every method of its own types.
  return name.source.surroundings && unseen.length === 1 ? (unseen[0] ?? null) : null;
}

function methodsOf(owner: GoType, name: Node): (Node | null)[] {
  if (owner.shape === "interface") return interfaceMethods(owner, textOf(name), 0).slice(0, 1);
  const { spec } = owner;
  // A type that a function declares has no methods, whatever the package has under its name.
  if (spec && spec.parent?.parent?.type !== "source_file") return [];
  if (name.source.surroundings)
    return spec?.source.surroundings?.methodsOf(textOf(child(spec, "name")), textOf(name)) ?? [];
  const declares = (node: Node) =>
    node.type === "method_declaration" &&
    textOf(child(node, "name")) === textOf(name) &&
    behindPointer(typeFrom(parametersOf(node, "receiver")[0]?.type)).name === owner.name;
  return owner.name === null ? [] : rootOf(name).children.filter(declares);
}

/** An interface may embed one that is out of view, as `error` is. */
function isOpen({ name, syntax }: GoType): boolean {
  return name === "error" || (syntax?.children.some(({ type }) => type !== "method_elem") ?? false);
}

function interfaceMethods({ shape, syntax }: GoType, name: string, depth: number): Node[] {
  if (shape !== "interface" || depth === DEEPEST_EMBEDDING) return [];
  return (syntax?.children ?? []).flatMap((element) => {
    if (element.type !== "method_elem")
      return interfaceMethods(typeFrom(element.children[0]), name, depth + 1);
    return textOf(child(element, "name")) === name ? [element] : [];
  });
}
