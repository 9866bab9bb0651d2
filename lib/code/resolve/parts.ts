// A type can be spread over files: Go's methods, Rust's `impl`, C++'s bodies, C#'s partial classes and prototypes.
import { Key } from "@/lib/code/keys";
import { folderOf, nearestFirst } from "@/lib/code/paths";
import type { Search } from "./search";
import type { Entry, SourceFile } from "./source-file";

const MOST_FILES = 40;

/** The files that may hold parts of a type, its own first. With a member's name, only those that define it. */
async function filesOf(type: Entry, search: Search, member?: string): Promise<SourceFile[]> {
  const { facts, path } = type.file;
  if (type.isLocal) return [type.file];
  const [withType, withMember] = await Promise.all([
    search.pathsWith(Key.defines(type.name), facts),
    member === undefined ? null : search.pathsWith(Key.defines(member), facts),
  ]);
  const wanted = withMember && search.memo(`set ${member}`, () => new Set(withMember));
  const paths = withType.filter(
    (other) =>
      other !== path &&
      (wanted?.has(other) ?? true) &&
      (facts.reach !== "folder" || folderOf(other) === folderOf(path)),
  );
  const others = await search.files(nearestFirst(path, paths).slice(0, MOST_FILES));
  return [
    type.file,
    ...others.filter((file) => !file.named(type.name).some((other) => isRival(other, type))),
  ];
}

/** Another type that merely has the same name. */
function isRival(other: Entry, type: Entry): boolean {
  if (other.kind === "namespace" || other.isBodiless || type.isBodiless) return false;
  if (other.kind !== "type" && other.kind !== "function") return false;
  if (other.owner === type.name) return false;
  return (
    !type.file.facts.hasOpenTypes || (other.owner !== type.owner && other.owner !== "" && type.owner !== "")
  );
}

function belongsTo(member: Entry, type: Entry): boolean {
  const { parent } = member;
  if (member.owner !== type.name || member.isLocal) return false;
  const isInNamesake = parent !== type && parent?.file === type.file && parent.name === type.name;
  return !isInNamesake || parent.kind !== "type" || (parent.owner === type.owner && !parent.isLocal);
}

/** A type's own members: all of them, or those with one name. */
export function ownMembers(type: Entry, search: Search, name?: string): Promise<Entry[]> {
  return search.memo(`members ${type.id} ${name}`, async () => {
    const inFile = (file: SourceFile) =>
      (name === undefined ? file.ownedBy(type.name) : file.named(name)).filter((member) =>
        belongsTo(member, type),
      );
    const own = inFile(type.file);
    const isSettled = name !== undefined && own.length > 0 && own.every((member) => !member.isBodiless);
    return isSettled && !type.file.facts.hasOpenTypes
      ? own
      : (await filesOf(type, search, name)).flatMap(inFile);
  });
}

/** The definitions that may name a type's bases. */
export async function partsOf(type: Entry, search: Search): Promise<Entry[]> {
  const isPart = (other: Entry) =>
    other !== type && (other.kind === "extension" || (other.kind === "type" && !isRival(other, type)));
  const files = type.kind === "type" ? await filesOf(type, search) : [type.file];
  return [type, ...files.flatMap((file) => file.named(type.name).filter(isPart))];
}
