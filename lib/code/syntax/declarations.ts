// Settles whose member each declaration is, who can see it, and whether it goes in the outline.
import { Flag, holdsValue, isName } from "@/lib/code/outline";
import type { Captures } from "./captures";
import type { Expressions } from "./expressions";
import { Declared, nearest } from "./model";
import type { Scopes } from "./scopes";
import { nameOfMembers, selfAt } from "./self";
import { typeSteps } from "./types";

type Context = { captures: Captures; scopes: Scopes; expressions: Expressions };

/** Gives the outline's declarations, and forgets those that turn out to declare nothing. */
export function placeDeclarations(context: Context): Declared[] {
  const { captures, scopes } = context;
  const { text, declared: all } = captures;
  for (const mixin of captures.mixins)
    nearest(scopes.at(mixin.from), ({ kind }) => kind === "members")?.definition?.bases.push(mixin);
  const fields = captures.promoted.map(({ from, to, name, whole, type }) =>
    Object.assign(new Declared(from, to, name.replace(/^\$/, ""), "field", whole), { type }),
  );
  const outer = new Set(
    captures.outer.map(({ from, to }) => `${scopes.at(from).from} ${text.slice(from, to)}`),
  );

  const entries: Declared[] = [];
  for (const declared of [...all.values(), ...fields].sort((a, b) => a.from - b.from)) {
    const isOuter = outer.size > 0 && outer.has(`${scopes.homeOf(declared).from} ${declared.name}`);
    if (isOuter || !place(declared, context)) all.delete(declared.from);
    else if (belongsInOutline(declared)) declared.index = entries.push(declared) - 1;
  }
  return entries;
}

function belongsInOutline({ kind, flags, body }: Declared): boolean {
  const isVariable = (holdsValue(kind) && !body) || kind === "import";
  return kind !== "parameter" && !(isVariable && flags & Flag.local);
}

function place(declared: Declared, context: Context): boolean {
  const { captures, scopes, expressions } = context;
  const { facts, text } = captures;
  const home = scopes.homeOf(declared);
  const isBare = declared.kind === "import" || declared.kind === "parameter" || declared.kind === "extension";
  const qualifier = isBare ? undefined : expressions.before(declared.from)?.steps;
  if (declared.isAmbiguous && home.function) Object.assign(declared, { kind: "variable", flags: 0 });
  // `typedef struct a a;` says no more than a prototype does.
  const [base] = declared.bases;
  if (
    base &&
    declared.body?.from === declared.to &&
    text.slice(base.from, base.to).endsWith(` ${declared.name}`)
  )
    declared.flags |= Flag.bodiless;

  let isMember = home.kind === "members" && home.definition?.kind !== "namespace";
  let isExported = isMember && home.definition !== null && facts.exports?.has(home.definition.name) === true;
  if (declared.ownerType) {
    const written = text.slice(declared.ownerType.from, declared.ownerType.to);
    declared.owner = typeSteps(written, facts)?.findLast(isName) ?? /\w+/.exec(written)?.[0] ?? "";
    isMember = true;
  } else if (!qualifier) {
    // Only an object that has a name gives its keys a definition.
    if (declared.kind === "field" && isMember && !home.definition) return false;
    if (declared.kind !== "extension") scopes.bind(declared);
    if (home.kind === "members") declared.owner = nameOfMembers(home, context);
  } else {
    const path = qualifier.filter((step) => step !== facts.instanceObject);
    isExported = [path, [...path, declared.name]].some((steps) => facts.exports?.has(steps.join(".")));
    if (path.length === 1 && facts.selves?.has(path[0] ?? ""))
      declared.owner = selfAt(declared.from, context).name;
    else if (!isExported && holdsValue(declared.kind) && home.function) return false;
    else if (!isExported) {
      declared.owner = path.findLast(isName) ?? "";
      if (facts.instanceObject && path.length === qualifier.length) declared.flags |= Flag.static;
    }
    isMember = !isExported;
  }

  if (isExported && declared.kind === "method") declared.kind = "function";
  if (isExported && declared.kind === "field") declared.kind = "variable";
  if (isExported) return true;
  if (isMember && declared.kind === "function") declared.kind = "method";
  else if (isMember && declared.kind === "variable") declared.kind = "field";
  return true;
}
