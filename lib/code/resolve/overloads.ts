// Chooses among overloads of one arity by their arguments' types. No outline holds those, so it reads the source.
import { holdsValue, isName, Step } from "@/lib/code/outline";
import { Lines } from "@/lib/code/syntax/lines";
import type { Range } from "@/lib/code/syntax/model";
import { otherBracket, splitList, withoutLiterals } from "@/lib/code/syntax/raw-text";
import { type ScreenFile, screenFile } from "@/lib/code/syntax/screen-file";
import { typeSteps } from "@/lib/code/syntax/types";
import { Score } from "./rank";
import type { Entry } from "./source-file";
import { heldBy } from "./steps";
import { bestFirst, type Match, type Site } from "./values";

/** How much source one question may parse for this. */
const MOST_CHARACTERS = 120_000;
const MOST_HOPS = 4;
const MODIFIERS = /^(?:(?:@\w+(?:\([^)]*\))?|\[[^\]]*\]|final|this|ref|out|in|params)\s+)*/;
const BASIC_TYPES: [string, RegExp][] = [
  ["text", /^(?:[Ss]tring|CharSequence|string_view|Slice)$|^const char ?\*|^[@$]?"/],
  ["number", /^(?:u?(?:int|long|short)|byte|float|double|unsigned|Integer|Long|size_t|u?int\d+_t)$|^-?\d/],
  ["truth", /^(?:bool|[Bb]oolean|true|false)$|^!/],
];

const basicType = (written: string) => BASIC_TYPES.find(([, pattern]) => pattern.test(written))?.[0];

/** Null stands for a type that is not known, or that takes anything. */
type TypeName = string | null;

async function parameterTypes({ file, line, column }: Entry, { search }: Site): Promise<TypeName[]> {
  const text = (await search.text(file.path)) ?? "";
  const open = text.indexOf(
    "(",
    search.memo(`lines ${file.path}`, () => new Lines(text)).startOf(line) + column,
  );
  return splitList(text.slice(open + 1, Math.max(open, otherBracket(text, open)))).map((parameter) => {
    const written = parameter.replace(MODIFIERS, "");
    const steps = written.includes("...") ? null : typeSteps(written, file.facts);
    const name = steps?.at(-1) === Step.collection ? Step.collection : steps?.findLast(isName);
    return name ? (basicType(written) ?? basicType(name) ?? name) : null;
  });
}

async function argumentType(
  { parsed }: ScreenFile,
  written: string,
  end: number,
  site: Site,
): Promise<TypeName> {
  const basic = basicType(written);
  if (basic || /^null|[\s][-+*/%<>=!&|?]+\s/.test(written.replace(/\(.*\)/s, ""))) return basic ?? null;
  let value = await site.evaluate(parsed.chainEndingAt(end), site);
  for (let hop = 0; hop < MOST_HOPS && value.is === "defined"; hop++) {
    const [{ entry, isGuess }] = value.matches;
    if (entry.kind === "type") return isGuess ? null : (basicType(entry.name) ?? entry.name);
    if (entry.kind === "constant" && !entry.value) return entry.owner || null;
    if (!holdsValue(entry.kind) && entry.kind !== "import") return null;
    value = await heldBy(value, site);
  }
  if (value.is === "collection") return Step.collection;
  return value.is === "outside" && value.name ? (basicType(value.name) ?? value.name) : null;
}

function argumentTypes(screen: ScreenFile, list: Range, site: Site): Promise<TypeName[]> {
  const inside = withoutLiterals(screen.parsed.text.slice(list.from + 1, list.to - 1));
  let end = 0;
  return Promise.all(
    splitList(inside).map((written) => {
      end = inside.indexOf(written, end) + written.length;
      return argumentType(screen, written, list.from + 1 + end, site);
    }),
  );
}

function agreement(argument: TypeName | undefined, parameter: TypeName): number {
  if (!argument || !parameter) return 0;
  if (argument === parameter) return 1;
  // One class may be another's subtype, but no class is a number.
  return /^(?:[a-z]+|<>)$/.test(argument) || /^(?:[a-z]+|<>)$/.test(parameter) ? -2 : -0.1;
}

export async function byArgumentTypes(
  matches: Match[],
  at: { line: number; column: number },
  site: Site,
): Promise<Match[]> {
  const { search, file } = site;
  const [best] = matches;
  const rivals = matches.filter(
    ({ entry, score }) =>
      best &&
      entry.owner === best.entry.owner &&
      entry.kind !== "macro" &&
      best.score - score < Score.nearest,
  );
  if (
    !file.facts.hasOverloads ||
    rivals.length < 2 ||
    rivals.every(({ entry }) => entry.details.length === 0)
  )
    return matches;

  const screen = await search.memo(`screen ${file.path}`, async () => {
    const spent = search.memo("characters", () => ({ count: 0 }));
    const text = (await search.text(file.path)) ?? "";
    if (spent.count > MOST_CHARACTERS) return null;
    spent.count += text.length;
    return screenFile(file.path, text);
  });
  const token = screen?.tokenAt(at.line, at.column);
  const list = token && screen?.parsed.captures.calls.get(token.from)?.arguments;
  if (!screen || !list) return matches;

  const given = await argumentTypes(screen, list, site);
  const agreements = await Promise.all(
    rivals.map(async ({ entry }) => {
      const wanted = await search.memo(`parameters ${entry.id}`, () => parameterTypes(entry, site));
      return wanted.reduce(
        (sum, type, index) => sum + agreement(given[index], type),
        entry.details.includes("*") ? -0.25 : 0,
      );
    }),
  );
  const least = Math.min(...agreements);
  const scored = rivals.map((match, index) => ({
    ...match,
    score: match.score + Score.argument * ((agreements[index] as number) - least),
  }));
  return [...bestFirst(scored), ...matches.filter((match) => !rivals.includes(match))];
}
