import { Flag } from "@/lib/code/outline";
import type { Captures } from "./captures";
import type { Declared, Scope } from "./model";
import type { Scopes } from "./scopes";

type Context = { captures: Captures; scopes: Scopes };

/** The owner of the members in a scope, or "". */
export function nameOfMembers({ definition }: Scope, { captures: { facts } }: Context): string {
  if (!definition || facts.exports?.has(definition.name)) return "";
  return definition.name === facts.instanceObject ? definition.owner : definition.name;
}

export type Self = {
  /** "" when it is not known. */
  name: string;
  /** Null when the type is defined elsewhere. */
  definition: Declared | null;
  /** It is the type itself, and no instance. */
  isStatic: boolean;
};

/** The type that `this` means at an offset. */
export function selfAt(offset: number, context: Context): Self {
  const { scopes, captures } = context;
  let method = null as Scope | null;
  let outermost: Declared | null = null;
  for (let scope: Scope | null = scopes.at(offset); scope; scope = scope.parent) {
    const { definition, kind } = scope;
    const isStatic = ((method?.definition?.flags ?? 0) & Flag.static) > 0;
    // An object literal is `this` only to its own methods.
    const isType = definition?.kind === "type" || definition?.kind === "extension";
    if (kind === "members" && (isType || (method?.parent === scope && definition?.kind !== "namespace"))) {
      const name = nameOfMembers(scope, context);
      return {
        name,
        definition: definition?.name === name && definition.kind !== "extension" ? definition : null,
        isStatic,
      };
    }
    if (kind !== "function" || captures.arrows.has(scope.from)) continue;
    method = scope;
    if (definition?.owner && scope.parent?.kind !== "members")
      return { name: definition.owner, definition: null, isStatic: (definition.flags & Flag.static) > 0 };
    if (definition && /^[A-Z]/.test(definition.name)) outermost = definition;
  }
  // A function that is used as a constructor.
  return { name: outermost?.name ?? "", definition: outermost, isStatic: false };
}
