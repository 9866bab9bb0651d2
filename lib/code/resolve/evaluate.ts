// Follows a chain, step by step, to the definitions that it may mean.
import { words } from "@/lib/code/facts/facts";
import { type Chain, Head, holdsValue, isCallable, isName, NONE, Step } from "@/lib/code/outline";
import { folderOf } from "@/lib/code/paths";
import { exported, exportedElsewhere, fileOfModule, fromWildcards, moduleAt } from "./modules";
import { ownMembers, partsOf } from "./parts";
import { fitting, fromAnywhere, guessMembers, near, suits } from "./rank";
import { type Entry, isTopLevel } from "./source-file";
import {
  defined,
  enclosing,
  guessed,
  type Match,
  type Module,
  OUTSIDE,
  type Site,
  siteOf,
  sure,
  type Usage,
  unknown,
  type Value,
} from "./values";

const ANY: Usage = { role: "any", arity: NONE };
const USAGES: Record<string, Usage> = {
  [Step.call]: { role: "call", arity: NONE },
  [Step.instance]: { role: "type", arity: NONE },
};
const GIVES_ELEMENT = words(
  "at back find first First FirstOrDefault front get get_mut last Last next peek poll pop remove shift",
);
const MOST_TRIES = 4;

export async function evaluate(chain: Chain, site: Site, usage: Usage = ANY): Promise<Value> {
  if (site.fuel.left-- <= 0) return unknown();
  const steps = chain.split(".");
  let value = unknown();
  for (const [index, step] of steps.entries()) {
    const next = steps[index + 1];
    const stepUsage = next === undefined ? usage : (USAGES[next] ?? ANY);
    if (index === 0) value = await headOf(step, stepUsage, site, next !== undefined && isName(next));
    else if (!isName(step)) value = await applied(step, value, site);
    else value = await memberOf(value, step, stepUsage, site);
    if (next !== undefined && isName(step) && value.is === "unknown") value = unknown(step, value.isForeign);
  }
  return value;
}

async function headOf(head: string, usage: Usage, site: Site, hasMember: boolean): Promise<Value> {
  const { file } = site;
  if (isName(head)) {
    const found = defined(await lookUp(head, usage, site));
    if (found) return found;
    if (hasMember && file.facts.modules.isRoot?.(head)) return { is: "module", name: head, from: file };
    // It may be a member that is inherited from outside, or made at run time.
    return file.facts.hasImplicitSelf && /^[@_a-z]/.test(head) && head !== "std" && usage.role !== "type"
      ? unknown(head, !head.startsWith("@"))
      : OUTSIDE;
  }
  const rest = head.slice(1);
  if (head.startsWith(Head.module)) return moduleAt(file, Number(rest));
  const entry = head.startsWith(Head.entry) ? file.entry(Number(rest)) : null;
  if (entry) return { is: "defined", matches: [sure(entry)] };
  return head === Head.literal ? OUTSIDE : unknown(rest);
}

/** What a bare name means: a member of the current type, then a name of the file, then one from further away. */
async function lookUp(name: string, usage: Usage, site: Site): Promise<Match[]> {
  const { file, search } = site;
  const { facts } = file;
  const inherited = facts.hasImplicitSelf ? await memberOfSelf(name, usage, site) : [];
  if (inherited.length > 0) return inherited;

  const isVisible = (entry: Entry) =>
    isTopLevel(entry) ||
    (entry.parent !== null &&
      entry.parent === site.within &&
      !entry.isLocal &&
      entry.parent.kind === "type" &&
      usage.role !== "type");
  const inFile = file.named(name).filter(isVisible);
  const own = inFile.some(({ kind }) => kind !== "import")
    ? inFile.filter(({ kind }) => kind !== "import")
    : inFile;
  if (facts.reach === "everywhere") {
    if (own.some((entry) => entry.kind === "import" || suits(entry, usage))) return near(own, usage, site);
    const all = (await search.named(name, file)).filter((entry) => isGlobal(entry, site));
    const matches = fromAnywhere([...new Set([...own, ...all])], usage, site);
    return facts.builtins?.has(name)
      ? matches.filter((match) => match.score % 1 === 0 || isTopLevel(match.entry))
      : matches;
  }
  if (own.length > 0) return near(own, usage, site);

  if (facts.reach === "folder") {
    const siblings = await search.named(name, file, (path) => folderOf(path) === folderOf(file.path));
    if (siblings.some(isTopLevel)) return near(siblings.filter(isTopLevel), usage, site);
  }
  const imported = await fromWildcards(file, name, usage, site);
  if (imported.length > 0 || facts.builtins?.has(name)) return imported;
  // Scripts share one global scope, and macros need no import.
  const isScript = facts.reach === "scripts" && file.outline.modules.length === 0;
  if (!isScript && !(facts.hasGlobalMacros && usage.role === "call")) return [];
  const loose = (await search.named(name, file)).filter((entry) =>
    isScript ? isTopLevel(entry) && entry.kind !== "import" : entry.kind === "macro",
  );
  return isScript ? near(loose, usage, site).map(guessed) : fromAnywhere(loose, usage, site);
}

function isGlobal(entry: Entry, { file }: Site): boolean {
  if (entry.kind === "import" || entry.isLocal) return false;
  if (
    entry.isPrivate &&
    entry.file !== file &&
    !file.facts.isHeader?.(entry.file.path) &&
    !file.facts.isHeader?.(file.path)
  )
    return file.outline.modules.some((module) =>
      `/${entry.file.path}`.endsWith(`/${module.replace(/^[./]+/, "")}`),
    );
  return isTopLevel(entry) || entry.kind === "constant" || entry.kind === "type";
}

async function memberOfSelf(name: string, usage: Usage, site: Site): Promise<Match[]> {
  for (const entry of enclosing(site.within)) {
    let type: Entry | undefined = entry.kind === "type" ? entry : undefined;
    // A method whose body lies outside its type.
    if (entry.kind === "method" && entry.owner && entry.parent?.name !== entry.owner) {
      const owner = await evaluate(entry.owner, { ...site, within: entry.parent }, USAGES[Step.instance]);
      if (owner.is === "defined") type = owner.matches[0].entry;
    }
    if (type?.name === name && usage.role !== "any") return [sure(type)];
    const members = type ? await membersOf(type, name, usage, site) : [];
    const suitable = members.filter(({ entry }) => usage.role !== "type" || entry.kind === "type");
    if (suitable.length > 0) return suitable;
  }
  return [];
}

export async function basesOf(type: Entry, site: Site): Promise<Value[]> {
  const parts = await partsOf(type, site.search);
  const chains = parts.flatMap((part) =>
    (isCallable(part.kind) ? [] : part.details).map((chain) => ({ chain, part })),
  );
  const bases: Value[] = [];
  for (const { chain, part } of chains) {
    const key = `base ${part.file.path} ${part.line} ${chain}`;
    const known = site.search.memo<{ value?: Value }>(key, () => ({}));
    const value = known.value ?? (await evaluate(chain, { ...siteOf(part, site), within: part.parent }));
    if (site.fuel.left > 0) known.value = value;
    bases.push(value);
  }
  return bases;
}

/** A type's members with a name, or else those of its bases. An overload that fits may lie in a base. */
async function membersOf(
  type: Entry,
  name: string,
  usage: Usage,
  site: Site,
  seen = new Set<Entry>(),
): Promise<Match[]> {
  if (seen.has(type)) return [];
  seen.add(type);
  const own = (await ownMembers(type, site.search, name)).filter(({ kind }) => kind !== "extension");
  const matches = fitting(own, usage);
  const mayOverload = type.file.facts.hasImplicitSelf && !type.file.facts.callsWithoutParentheses;
  if (own.length > 0 && (!mayOverload || own.some((entry) => suits({ ...entry, isBodiless: false }, usage))))
    return matches;
  let declared: Match[] = [];
  for (const base of await basesOf(type, site)) {
    if (base.is !== "defined") continue;
    const inherited = await membersOf(base.matches[0].entry, name, usage, site, seen);
    if (inherited.some(({ entry }) => !entry.isBodiless)) return [...matches, ...inherited];
    if (declared.length === 0) declared = inherited;
  }
  return [...matches, ...declared];
}

async function memberOf(receiver: Value, name: string, usage: Usage, site: Site): Promise<Value> {
  const { facts } = site.file;
  const guess = async (hint: string, isForeign: boolean) =>
    facts.passThrough?.has(name) && usage.arity === NONE
      ? unknown(hint, isForeign)
      : (defined(await guessMembers(name, { hint, isForeign }, usage, site)) ?? unknown("", isForeign));

  switch (receiver.is) {
    case "unknown":
      return guess(receiver.hint, receiver.isForeign);
    case "outside":
      return unknown("", true);
    case "module":
      return memberOfModule(receiver, name, usage, site);
    case "collection":
      if (usage.arity !== NONE) return OUTSIDE;
      if (GIVES_ELEMENT.has(name)) return { is: "result", value: receiver.element };
      return facts.passThrough?.has(name) || name === "values"
        ? { is: "result", value: receiver }
        : unknown("", true);
    case "result":
      return memberOf(receiver.value, name, usage, site);
  }

  const [{ entry, isGuess }] = receiver.matches;
  const members = entry.kind === "import" ? [] : await membersOf(entry, name, usage, site);
  const found = defined(isGuess ? members.map(guessed) : members);
  if (found && !(name === "constructor" && usage.arity === NONE)) return found;
  const isType = entry.kind === "type" || entry.kind === "namespace";
  if (facts.passThrough?.has(name) && (isType || entry.kind === "function"))
    return { is: "result", value: receiver };
  // A subtype may have it, or a base that could not be followed.
  if (isType) return guess("", true);
  const held = await heldBy(receiver.matches, site);
  if (held.is === "defined" && held.matches[0].entry === entry) return guess(entry.name, false);
  return memberOf(held, name, usage, site);
}

async function memberOfModule(module: Module, name: string, usage: Usage, site: Site): Promise<Value> {
  const found = defined(await exported(module, name, usage, site));
  if (found) return found;
  const main = await mainOf(module, site);
  if (main) return name === "default" ? main : memberOf(main, name, usage, site);
  const inner = module.from.facts.modules.inner?.(module.name, name);
  const submodule: Module | null = inner === undefined ? null : { ...module, name: inner };
  if (submodule && (await fileOfModule(submodule, site))) return submodule;
  return defined(await exportedElsewhere(module, name, usage, site)) ?? submodule ?? OUTSIDE;
}

export async function mainOf(module: Module, site: Site): Promise<Value | null> {
  if (module.from.facts.reach !== "scripts") return null;
  const file = await fileOfModule(module, site);
  return file?.outline.main ? evaluate(file.outline.main, { ...site, file, within: null }) : null;
}

/** What a variable holds or a function returns. A field that is set in several places may be known from any. */
async function heldBy(matches: [Match, ...Match[]], site: Site): Promise<Value> {
  const [best] = matches;
  const peers = matches.filter(({ entry }) => entry.value && entry.owner === best.entry.owner);
  let isForeign = false;
  for (const { entry } of peers.slice(0, MOST_TRIES)) {
    const isAlias = isName(entry.value.slice(entry.value.lastIndexOf(".") + 1));
    const value = await evaluate(entry.value, siteOf(entry, site));
    if (value.is === "unknown") isForeign ||= value.isForeign && !isAlias;
    else if (!best.isGuess) return value;
    else return value.is === "defined" ? (defined(value.matches.map(guessed)) ?? value) : value;
  }
  return unknown(best.entry.name, isForeign);
}

async function applied(step: string, value: Value, site: Site): Promise<Value> {
  if (step === Step.collection) return { is: "collection", element: value };
  if (site.fuel.left-- <= 0) return unknown();
  switch (value.is) {
    case "result":
      return step === Step.call ? value.value : applied(step, value.value, site);
    case "collection":
      return step === Step.element ? value.element : value;
    case "module": {
      const main = await mainOf(value, site);
      return main ? applied(step, main, site) : applied(step, OUTSIDE, site);
    }
    case "outside":
      return step === Step.instance || step === Step.base ? value : unknown("", step === Step.call);
    case "unknown":
      return step === Step.element ? unknown(value.hint.replace(/s$/, "")) : value;
  }

  const [{ entry }] = value.matches;
  if (step === Step.base) return (await basesOf(entry, site))[0] ?? OUTSIDE;
  if (entry.kind === "import" || (holdsValue(entry.kind) && (entry.value || step !== Step.instance)))
    return applied(step, await heldBy(value.matches, site), site);
  if (step === Step.element) {
    const held = entry.kind === "type" ? (await basesOf(entry, site))[0] : await heldBy(value.matches, site);
    return held?.is === "collection" ? held.element : unknown();
  }
  if (step === Step.instance || !isCallable(entry.kind)) return value;
  return heldBy(value.matches, site);
}
