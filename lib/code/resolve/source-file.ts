import { factsOf } from "@/lib/code/facts";
import type { Facts } from "@/lib/code/facts/facts";
import {
  type Chain,
  Flag,
  Head,
  isName,
  KINDS,
  type Kind,
  lastStepOf,
  type Outline,
  type StoredCall,
} from "@/lib/code/outline";
import { stemOf } from "@/lib/code/paths";

/** A definition in an outline. Within one search, there is one such object for each. */
export type Entry = {
  id: string;
  index: number;
  file: SourceFile;
  name: string;
  kind: Kind;
  line: number;
  column: number;
  startLine: number;
  endLine: number;
  parent: Entry | null;
  isLocal: boolean;
  isPrivate: boolean;
  isBodiless: boolean;
  isStatic: boolean;
  isUnlikely: boolean;
  owner: string;
  value: Chain;
  details: string[];
};

const callsByName = new WeakMap<Outline, Map<string, StoredCall[]>>();

/** An outline at a path. It unpacks only the definitions that are asked for. */
export class SourceFile {
  readonly facts: Facts;
  /** The headers that it takes in, once they have been looked for. */
  readonly included = new Set<SourceFile>();
  readonly #entries = new Map<number, Entry>();
  readonly #named = new Map<string, Entry[]>();

  constructor(
    readonly path: string,
    readonly outline: Outline,
  ) {
    this.facts = factsOf(path) as Facts;
  }

  entry(index: number): Entry | null {
    const stored = this.outline.entries[index];
    if (!stored || this.#entries.has(index)) return this.#entries.get(index) ?? null;
    const [name, kind, line, column, startLine, endLine, parent, flags, owner, value, details] = stored;
    const entry: Entry = {
      id: `${this.path} ${index}`,
      index,
      file: this,
      name,
      line,
      column,
      startLine,
      endLine,
      owner,
      value,
      details,
      kind: KINDS[kind] as Kind,
      parent: null,
      isLocal: (flags & Flag.local) > 0,
      isPrivate: (flags & Flag.private) > 0,
      isBodiless: (flags & Flag.bodiless) > 0,
      isStatic: (flags & Flag.static) > 0,
      isUnlikely: (flags & Flag.unlikely) > 0,
    };
    this.#entries.set(index, entry);
    entry.parent = parent === index ? null : this.entry(parent);
    return entry;
  }

  where(accepts: (stored: Outline["entries"][number]) => boolean): Entry[] {
    const found: Entry[] = [];
    this.outline.entries.forEach((stored, index) => {
      if (accepts(stored)) found.push(this.entry(index) as Entry);
    });
    return found;
  }

  named(name: string): Entry[] {
    const found = this.#named.get(name) ?? this.where((stored) => stored[0] === name);
    this.#named.set(name, found);
    return found;
  }

  onLine(line: number): Entry[] {
    return this.where((stored) => stored[2] === line);
  }

  /** The calls of some names, also under an alias. */
  callsOf(names: string[]): StoredCall[] {
    let byName = callsByName.get(this.outline);
    if (!byName) {
      byName = new Map();
      const aliasOf = aliasesIn(this.outline);
      for (const call of this.outline.calls) {
        const alias = aliasOf(call);
        for (const name of alias === call[0] ? [alias] : [call[0], alias]) {
          if (!byName.has(name)) byName.set(name, []);
          byName.get(name)?.push(call);
        }
      }
      callsByName.set(this.outline, byName);
    }
    return [...new Set(names.flatMap((name) => byName.get(name) ?? []))].sort(
      (a, b) => a[1] - b[1] || a[2] - b[2],
    );
  }

  ownedBy(owner: string): Entry[] {
    return this.where((stored) => stored[8] === owner);
  }
}

/** Whether it is known by its bare name throughout its file or namespace. */
export function isTopLevel({ owner, kind, parent, isLocal }: Entry): boolean {
  if (isLocal || kind === "extension" || kind === "method" || kind === "field") return false;
  return owner === "" || parent?.kind === "namespace";
}

/** The name by which a module's main export is likely to be known. */
export const mainNameOf = (module: string): string => stemOf(module.replace(/\/index(?:\.\w+)?$/, ""));

/** Gives the name under which a call's target is defined, since an import or a variable can rename it. */
export function aliasesIn({ entries, modules }: Outline): (call: StoredCall) => string {
  const renamed = new Map<string, Chain>();
  for (const entry of entries) if (entry[9] && !entry[8]) renamed.set(entry[0], entry[9]);
  return (call) => {
    const name = call[0];
    const target = call[5] || renamed.get(name);
    if (!target || target.endsWith(`.${name}`)) return name;
    const last = lastStepOf(target);
    if (last.startsWith(Head.module)) return mainNameOf(modules[Number(last.slice(1))] ?? "");
    return isName(last) ? last : name;
  };
}
