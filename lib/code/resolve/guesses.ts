// The members that a name may mean on a receiver whose type is not known.
import { stemOf } from "@/lib/code/paths";
import { membersOf } from "./inheritance";
import { near, Score } from "./rank";
import { type Entry, isTopLevel } from "./source-file";
import { AS_TYPE, bestFirst, distinct, type Match, type Site, type Unknown, type Usage } from "./values";

const bare = (name: string) => name.replace(/^(?:m_|[_$@#]+)|_$|\d+$/g, "");
const plain = (name: string) => bare(name).replaceAll("_", "").toLowerCase();

/** How much a receiver's name is like that of a definition's type or module. */
function likeness(hint: string, entry: Entry): number {
  const [receiver, owner] = [plain(hint), plain(entry.owner || stemOf(entry.file.path))];
  if (receiver.length < 3 || owner.length < 3) return 0;
  if (receiver === owner) return Score.receiver;
  return receiver.endsWith(owner) || owner.endsWith(receiver) || owner.startsWith(receiver)
    ? Score.likeReceiver
    : 0;
}

/** A name of several words is unlikely to be shared by chance. */
const isDistinctive = (name: string) => /[a-z\d][A-Z]|[a-z\d]_|^_/.test(name) && !name.startsWith("__");

/** A receiver that is named after a type, as `token_stream` is after TokenStream, likely has its members. */
async function ofNamesake(name: string, hint: string, usage: Usage, site: Site): Promise<Entry[]> {
  const typeName = bare(hint).replace(/(?:^|_)(\w)/g, (_, letter) => letter.toUpperCase());
  if (typeName.length < 4) return [];
  const types = (await site.search.named(typeName, site.file)).filter(
    ({ kind }) => kind === "type" || kind === "function",
  );
  const [type] = bestFirst(near(types, AS_TYPE, site));
  return type ? (await membersOf(type.entry, name, usage, site)).map(({ entry }) => entry) : [];
}

export async function guessMembers(
  name: string,
  { hint, isForeign }: Unknown,
  usage: Usage,
  site: Site,
): Promise<Match[]> {
  const { reach, commonMethods } = site.file.facts;
  const isCommon = commonMethods.has(name);
  if (isForeign && (isCommon || !isDistinctive(name))) return [];
  const namesakes = await site.search.named(name, site.file);
  const inherited = namesakes.length > 0 ? await ofNamesake(name, hint, usage, site) : [];
  const candidates = namesakes.filter((entry) => {
    if (entry.isLocal || entry.kind === "import" || entry.kind === "extension") return false;
    if (entry.isPrivate && entry.file !== site.file) return false;
    if (!isTopLevel(entry)) return !isCommon || likeness(hint, entry) > 0;
    // A script's module can be passed around like any object.
    return reach === "scripts" && !isCommon && (isDistinctive(name) || likeness(hint, entry) > 0);
  });
  return distinct(near([...inherited, ...candidates], usage, site)).map(({ entry, score }) => ({
    entry,
    score:
      score +
      (inherited.includes(entry) ? Score.receiver : likeness(hint, entry)) +
      (entry === site.within ? Score.itself : 0),
    isGuess: true,
  }));
}
