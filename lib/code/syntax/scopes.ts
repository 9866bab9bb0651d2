import { Flag, holdsValue, isCallable } from "@/lib/code/outline";
import type { Captures, Declared, Range, ScopeKind } from "./captures";
import { lastAtOrBefore } from "./lines";

export type Scope = Range & {
  kind: ScopeKind | "file";
  parent: Scope | null;
  /** The definition whose inside it is. */
  definition: Declared | null;
  /** The innermost function that it is, or lies in. */
  function: Scope | null;
  names: Map<string, Declared[]> | null;
};

/** A file's nested scopes, and the names that each declares. */
export class Scopes {
  readonly all: Scope[];
  readonly #starts: number[];
  readonly #homes = new Map<Declared, Scope>();
  readonly #insides = new Map<Declared, Scope>();

  constructor({ text, scopes, declared }: Captures) {
    const unnested = [newScope({ from: 0, to: text.length + 2 }, "file", null)];
    for (const definition of declared.values()) {
      const { kind, body, whole } = definition;
      if (isCallable(kind)) unnested.push(newScope(body ?? whole, "function", definition));
      else if (body || !(holdsValue(kind) || kind === "import"))
        unnested.push(newScope(body ?? whole, "members", definition));
    }
    for (const scope of scopes) unnested.push(newScope(scope, scope.kind, null));

    this.all = [];
    for (const scope of unnested.sort((a, b) => a.from - b.from || b.to - a.to)) {
      let parent = this.all.at(-1) ?? null;
      const isRepeat = parent?.from === scope.from && parent.to === scope.to && parent.kind === scope.kind;
      if (scope.definition) this.#insides.set(scope.definition, isRepeat && parent ? parent : scope);
      if (isRepeat) continue;
      while (parent && parent.to <= scope.from) parent = parent.parent;
      scope.parent = parent;
      scope.function = scope.kind === "function" ? scope : (parent?.function ?? null);
      this.all.push(scope);
    }
    this.#starts = this.all.map(({ from }) => from);
  }

  at(offset: number): Scope {
    let scope = this.all[lastAtOrBefore(this.#starts, offset)] as Scope;
    while (scope.parent && scope.to <= offset) scope = scope.parent;
    return scope;
  }

  insideOf(definition: Declared): Scope | undefined {
    return this.#insides.get(definition);
  }

  /** The scope that a declaration belongs to. */
  homeOf(declared: Declared): Scope {
    let home = this.#homes.get(declared);
    if (home) return home;
    home = this.at(declared.from);
    const inside = this.#insides.get(declared);
    // A function's second name, as in `a.b = function c() {}`, is known only inside it.
    if (inside?.definition === declared && inside.from <= declared.from) home = inside.parent ?? home;
    if (declared.isHoisted) while (home.kind === "scope" && home.parent) home = home.parent;
    if (declared.kind === "field") home = nearest(home, ({ kind }) => kind === "members") ?? home;
    if (declared.kind === "macro") home = this.all[0] as Scope;
    this.#homes.set(declared, home);
    return home;
  }

  /** Makes a declaration known by its bare name. Call it in the order of the text. */
  bind(declared: Declared): void {
    const home = this.homeOf(declared);
    if (home.kind === "function" || home.kind === "scope") declared.flags |= Flag.local;
    home.names ??= new Map();
    const namesakes = home.names.get(declared.name);
    if (namesakes) namesakes.push(declared);
    else home.names.set(declared.name, [declared]);
  }

  /** The declaration in a function or block that a bare name means at an offset: the latest one before it. */
  local(name: string, offset: number): Declared | null {
    const start = this.at(offset);
    for (let scope: Scope | null = start; scope; scope = scope.parent) {
      const namesakes =
        scope.kind === "function" || scope.kind === "scope" ? scope.names?.get(name) : undefined;
      if (!namesakes) continue;
      const latest = namesakes.findLast(
        ({ from, to, value }) => from === offset || (value?.end ?? to) <= offset,
      );
      const first = namesakes[0] as Declared;
      // A closure may run after a variable that is declared below it.
      const isKnownEarly = first.isHoisted || first.kind !== "variable" || start.function !== scope.function;
      if (latest || isKnownEarly) return latest ?? first;
    }
    return null;
  }
}

export function nearest(start: Scope | null, accepts: (scope: Scope) => unknown): Scope | null {
  let scope = start;
  while (scope && !accepts(scope)) scope = scope.parent;
  return scope;
}

function newScope({ from, to }: Range, kind: Scope["kind"], definition: Declared | null): Scope {
  return { from, to, kind, definition, parent: null, function: null, names: null };
}
