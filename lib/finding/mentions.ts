const fold = (text: string): string => text.normalize().toLowerCase();

/** An at sign that is not part of an email address or a path. */
const AT_SIGN = /(?<![\p{L}\p{M}\p{N}_/])@/gu;

/** More of a name. A full stop, a hyphen or an apostrophe may instead end one, as in "@ann's". */
const GOES_ON = /^[.-]?[\p{L}\p{M}\p{N}_]/u;

/** Those whom the text names after an at sign. A name may have spaces, so the longest that fits is meant. */
export function mentionedIn<Person extends { name: string }>(text: string, people: Person[]): Person[] {
  const folded = fold(text);
  const named = people
    .map((person) => ({ person, name: fold(person.name) }))
    .filter(({ name }) => folded.includes(`@${name}`));
  const mentioned = [...folded.matchAll(AT_SIGN)].flatMap(({ index }) => {
    const rest = folded.slice(index + 1);
    const fitting = named.filter(
      ({ name }) => rest.startsWith(name) && !GOES_ON.test(rest.slice(name.length)),
    );
    const longest = Math.max(...fitting.map(({ name }) => name.length));
    return fitting.filter(({ name }) => name.length === longest).map(({ person }) => person);
  });
  return [...new Set(mentioned)];
}

/** The names that could finish a mention at the end of the text, and where their first letter would go. */
export function completeMention(text: string, names: string[]): { start: number; names: string[] } {
  const start = ([...text.matchAll(AT_SIGN)].at(-1)?.index ?? -1) + 1;
  const begun = fold(text.slice(start));
  return { start, names: start === 0 ? [] : names.filter((name) => fold(name).startsWith(begun)) };
}
