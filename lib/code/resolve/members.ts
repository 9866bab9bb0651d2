// What a name means after a dot.
import { words } from "@/lib/code/facts/facts";
import { NONE } from "@/lib/code/outline";
import { guessMembers } from "./guesses";
import { membersOf } from "./inheritance";
import { exported, exportedElsewhere, fileOfModule, mainOf } from "./modules";
import { Score } from "./rank";
import { heldBy } from "./steps";
import {
  type Defined,
  defined,
  entryOf,
  type Module,
  outside,
  type Site,
  type Unknown,
  type Usage,
  unknown,
  type Value,
} from "./values";

const GIVES_ELEMENT = words(
  "at back find first First FirstOrDefault front get get_mut last Last next peek poll pop remove second shift",
);

export async function memberOf(receiver: Value, name: string, usage: Usage, site: Site): Promise<Value> {
  if (site.fuel.left-- <= 0) return unknown();
  switch (receiver.is) {
    case "defined":
      return memberOfDefinition(receiver, name, usage, site);
    case "module":
      return memberOfModule(receiver, name, usage, site);
    case "unknown":
      return guess(receiver, name, usage, site);
    case "result":
      return memberOf(receiver.value, name, usage, site);
    case "outside":
      return (await extensionMethods(name, usage, site)) ?? unknown("", true);
    case "collection":
      if (GIVES_ELEMENT.has(name)) return { is: "result", value: receiver.element };
      if (name === "values" || site.file.facts.passThrough?.has(name))
        return { is: "result", value: receiver };
      return memberOf(outside(), name, usage, site);
  }
}

async function extensionMethods(name: string, usage: Usage, site: Site): Promise<Value | null> {
  const matches = site.file.facts.extendsOutside ? await guessMembers(name, unknown(), usage, site) : [];
  return defined(matches.filter(({ entry }) => entry.isStatic));
}

async function guess(receiver: Unknown, name: string, usage: Usage, site: Site): Promise<Value> {
  if (usage.arity === NONE && site.file.facts.passThrough?.has(name))
    return { is: "result", value: receiver };
  return defined(await guessMembers(name, receiver, usage, site)) ?? unknown("", receiver.isForeign);
}

async function memberOfDefinition(receiver: Defined, name: string, usage: Usage, site: Site): Promise<Value> {
  const { facts } = site.file;
  const [{ entry, isGuess }] = receiver.matches;
  const isType = entry.kind === "type" || entry.kind === "namespace";
  const canHaveMembers = isType || (entry.kind !== "import" && facts.instanceObject !== undefined);
  const isOwnType = name === facts.constructorName && facts.passThrough?.has(name);
  const members = canHaveMembers && !isOwnType ? await membersOf(entry, name, usage, site) : [];
  const found = defined(
    members.map((member) => ({
      entry: member.entry,
      score: member.score + (member.entry.isStatic === receiver.isInstance ? 0 : Score.side),
      isGuess,
    })),
  );
  if (found) return found;
  if (facts.passThrough?.has(name) && (isType || (canHaveMembers && entry.kind === "function")))
    return { is: "result", value: { ...receiver, isInstance: !isOwnType && name !== "class" } };
  // A subtype may have it, or a base that could not be followed.
  if (isType) return guess(unknown("", !isGuess), name, usage, site);
  const held = await heldBy(receiver, site);
  return memberOf(entryOf(held) === entry ? unknown(entry.name) : held, name, usage, site);
}

async function memberOfModule(module: Module, name: string, usage: Usage, site: Site): Promise<Value> {
  const found = defined(await exported(module, name, usage, site));
  // A package that imports its own module would lead back here.
  if (found && entryOf(found) !== site.within) return found;
  const main = await mainOf(module, site);
  if (main) return name === "default" ? main : memberOf(main, name, usage, site);
  const inner = module.from.facts.modules.inner?.(module.name, name);
  const submodule = inner === undefined ? null : { ...module, name: inner };
  if (submodule && (await fileOfModule(submodule, site))) return submodule;
  return defined(await exportedElsewhere(module, name, usage, site)) ?? submodule ?? outside(name);
}
