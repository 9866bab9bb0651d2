// What a name with no receiver means: a member of the current type, a name of the file, or one from further away.
import { holdsValue } from "@/lib/code/outline";
import { folderOf } from "@/lib/code/paths";
import { membersOf, typeOfMethod } from "./inheritance";
import { fromWildcards, linkHeaders } from "./modules";
import { fromAnywhere, isLinked, near, suits } from "./rank";
import { type Entry, isTopLevel } from "./source-file";
import { enclosing, guessed, type Match, type Site, sure, type Usage, wantsType } from "./values";

export async function lookUp(name: string, usage: Usage, site: Site): Promise<Match[]> {
  const { file, search } = site;
  const { facts } = file;
  const inherited = facts.hasImplicitSelf ? await memberOfSelf(name, usage, site) : [];
  if (inherited.length > 0) return inherited;

  const own = inOwnFile(name, usage, site);
  if (facts.reach === "everywhere") return fromAnyFile(name, own, usage, site);
  if (own.length > 0) return near(own, usage, site);

  if (facts.reach === "folder") {
    const siblings = await search.named(name, file, (path) => folderOf(path) === folderOf(file.path));
    const found = siblings.filter((entry) => isTopLevel(entry) && entry.kind !== "import");
    if (found.length > 0) return near(found, usage, site);
  }
  const imported = await fromWildcards(file, name, usage, site);
  if (imported.length > 0 || facts.builtins?.has(name)) return imported;
  if (facts.hasGlobalMacros && usage.role === "call")
    return fromAnywhere(
      (await search.named(name, file)).filter(({ kind }) => kind === "macro"),
      usage,
      site,
    );
  // Scripts that import nothing share one global scope.
  const isScript = facts.reach === "scripts" && file.outline.modules.length === 0;
  const loose = isScript ? (await search.named(name, file)).filter(isTopLevel) : [];
  return near(
    loose.filter(({ kind }) => kind !== "import"),
    usage,
    site,
  ).map(guessed);
}

async function fromAnyFile(name: string, own: Entry[], usage: Usage, site: Site): Promise<Match[]> {
  const { file, search } = site;
  const settles = (entry: Entry) =>
    entry.kind === "import" || (suits(entry, usage) && !entry.isBodiless && !entry.isUnlikely);
  if (own.some(settles)) return near(own, usage, site);
  const others = (await search.named(name, file)).filter(
    (entry) => isGlobal(entry, site) && !(wantsType(usage) && entry.kind === "constant" && !entry.value),
  );
  const isBuiltin = file.facts.builtins?.has(name) ?? false;
  const hasRivals =
    isBuiltin || new Set(others.filter(({ isBodiless }) => !isBodiless).map((entry) => entry.file)).size > 1;
  if (hasRivals && others.some((entry) => file.facts.isHeader?.(entry.file.path) && !isLinked(entry, site)))
    await linkHeaders(site);
  return fromAnywhere(
    [...new Set([...own, ...others.filter((entry) => !isBuiltin || isLinked(entry, site))])],
    usage,
    site,
  );
}

function inOwnFile(name: string, usage: Usage, { file, within }: Site): Entry[] {
  const visible = file.named(name).filter((entry) => {
    // In `exports.a = a`, the second is another.
    if (entry === within && (holdsValue(entry.kind) || entry.kind === "import")) return false;
    const isInTypeBody = within?.kind === "type" && entry.parent === within && !wantsType(usage);
    return isInTypeBody || isTopLevel(entry);
  });
  const defined = visible.filter(({ kind }) => kind !== "import");
  return defined.length > 0 ? defined : visible;
}

function isGlobal(entry: Entry, { file }: Site): boolean {
  if (entry.kind === "import" || entry.isLocal) return false;
  const { path } = entry.file;
  if (entry.isPrivate && !file.facts.isHeader?.(path) && !file.facts.isHeader?.(file.path))
    return file.outline.modules.some((module) => `/${path}`.endsWith(`/${module.replace(/^[./]+/, "")}`));
  return isTopLevel(entry) || entry.kind === "constant" || entry.kind === "type";
}

async function memberOfSelf(name: string, usage: Usage, site: Site): Promise<Match[]> {
  for (const entry of enclosing(site.within)) {
    // An anonymous class has no entry, so its methods are known by having the same parent.
    const siblings = entry.kind === "method" && !entry.owner ? site.file.named(name) : [];
    const anonymous = siblings.filter(
      ({ kind, owner, parent }) => kind === "method" && !owner && parent === entry.parent,
    );
    if (anonymous.length > 0) return near(anonymous, usage, site);
    const isApart = entry.kind === "method" && entry.parent?.name !== entry.owner;
    const type = isApart ? await typeOfMethod(entry, site) : entry.kind === "type" ? entry : null;
    if (!type) continue;
    if (type.name === name) return [sure(type)];
    const members = await membersOf(type, name, usage, site);
    const suitable = members.filter((member) => !wantsType(usage) || member.entry.kind === "type");
    if (suitable.length > 0) return suitable;
  }
  return [];
}
