import { Flag, holdsValue, isCallable } from "@/lib/code/outline";
import type { Captures } from "./captures";
import { lastAtOrBefore, lastWhere } from "./lines";
import { type Declared, nearest, type Range, type Scope } from "./model";

/** Bounds every walk outwards. Deeper scopes count as part of the one around them. */
const DEEPEST_SCOPE = 100;

const isLocalScope = ({ kind }: Scope) => kind === "function" || kind === "block";

/** A file's nested scopes, and the names that each declares. */
export class Scopes {
  /** In the order in which they start, the file's own first. */
  readonly all: Scope[] = [];
  readonly #starts: number[];

  constructor({ text, scopes, declared, returns }: Captures) {
    const unnested = [newScope({ from: 0, to: text.length + 2 }, "file", null)];
    for (const definition of declared.values()) {
      const { kind, body, whole } = definition;
      if (isCallable(kind)) unnested.push(newScope(body ?? whole, "function", definition));
      else if (body || !(holdsValue(kind) || kind === "import" || kind === "extension"))
        unnested.push(newScope(body ?? whole, "members", definition));
    }
    for (const scope of scopes) unnested.push(newScope(scope, scope.kind, null));

    for (const scope of unnested.sort((a, b) => a.from - b.from || b.to - a.to)) {
      let parent = this.all.at(-1) ?? null;
      const isRepeat = parent?.from === scope.from && parent.to === scope.to && parent.kind === scope.kind;
      if (scope.definition) scope.definition.inside = isRepeat ? parent : scope;
      if (isRepeat) continue;
      while (parent && parent.to <= scope.from) parent = parent.parent;
      scope.parent = parent;
      scope.depth = (parent?.depth ?? 0) + 1;
      if (scope.depth > DEEPEST_SCOPE) continue;
      scope.function = scope.kind === "function" ? scope : (parent?.function ?? null);
      this.all.push(scope);
    }
    this.#starts = this.all.map(({ from }) => from);

    for (const { from, to } of returns) {
      const holder = this.at(from - 1).function;
      if (holder?.returns) holder.returns.push(to);
      else if (holder) holder.returns = [to];
    }
  }

  at(offset: number): Scope {
    let scope = this.all[lastAtOrBefore(this.#starts, offset)] as Scope;
    while (scope.parent && scope.to <= offset) scope = scope.parent;
    return scope;
  }

  /** The scope that a declaration belongs to. */
  homeOf(declared: Declared): Scope {
    if (declared.home) return declared.home;
    const { inside, kind, from } = declared;
    let home = this.at(from);
    // A function's second name, as in `a.b = function c() {}`, is known only inside it.
    if (inside?.definition === declared && inside.from <= from) home = inside.parent ?? home;
    if (declared.isHoisted) while (home.kind === "block" && home.parent) home = home.parent;
    if (kind === "field") home = nearest(home, (scope) => scope.kind === "members") ?? home;
    declared.home = kind === "macro" ? (this.all[0] as Scope) : home;
    return declared.home;
  }

  /** Makes a declaration known by its bare name. Call it in the order of the text. */
  bind(declared: Declared): void {
    const home = this.homeOf(declared);
    if (isLocalScope(home)) declared.flags |= Flag.local;
    home.names ??= new Map();
    const namesakes = home.names.get(declared.name);
    if (namesakes) namesakes.push(declared);
    else home.names.set(declared.name, [declared]);
  }

  /** The declaration in a function or block that a bare name means at an offset: the latest one before it. */
  local(name: string, offset: number): Declared | null {
    const start = this.at(offset);
    for (let scope: Scope | null = start; scope; scope = scope.parent) {
      const namesakes = isLocalScope(scope) ? scope.names?.get(name) : undefined;
      if (!namesakes) continue;
      const latest = latestBefore(namesakes, offset);
      if (latest) return latest;
      // A closure may run after a variable that is declared below it.
      const first = namesakes[0] as Declared;
      if (first.isHoisted || first.kind !== "variable" || start.function !== scope.function) return first;
    }
    return null;
  }
}

/** A variable is not yet there within its own value, as in `x := x`. */
function latestBefore(namesakes: Declared[], offset: number): Declared | undefined {
  let index =
    namesakes.length > 1
      ? lastWhere(namesakes.length, (at) => (namesakes[at] as Declared).from <= offset)
      : 0;
  for (; index >= 0; index--) {
    const { from, to, value } = namesakes[index] as Declared;
    if (from === offset || (value?.to ?? to) <= offset) break;
  }
  return namesakes[index];
}

function newScope({ from, to }: Range, kind: Scope["kind"], definition: Declared | null): Scope {
  return { from, to, kind, definition, parent: null, depth: 0, function: null, names: null, returns: null };
}
