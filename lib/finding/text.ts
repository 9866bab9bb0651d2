/** Postgres stores neither NUL nor half of a surrogate pair, and would fail the whole batch. */
export const storable = (text: string): string => text.replaceAll("\0", "\uFFFD").toWellFormed();

export const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

/** A source file as it is stored. A second pass changes nothing, so a sender and the server agree on its digest. */
export const asSourceText = (text: string): string => storable(text.replace(/(?<!\r)\r+\n/g, "\n"));

/** A copy of plain data in which every text is storable. */
export function storableDeep<Value>(value: Value): Value {
  if (typeof value === "string") return storable(value) as Value;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(storableDeep) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, storableDeep(part)])) as Value;
}

export const clip = (text: string, length: number): string =>
  text.length <= length ? text : `${text.slice(0, length - 1).toWellFormed()}…`;
