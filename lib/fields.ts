export type Fields = Record<string, string>;

/** A form sends its empty fields too, and those mean nothing in a query. */
export const givenFields = (entries: Iterable<[string, string]>): Fields =>
  Object.fromEntries([...entries].filter(([, value]) => value.trim() !== ""));
