export type Fields = Record<string, string>;

/** A query in which a name may have several values. */
export type ListFields = Record<string, string | string[]>;

export type Query = Record<string, Value | readonly Value[] | undefined>;
type Value = string | number | boolean;

/** Each name with each of its values. */
export const entriesOf = (query: Query): [string, string][] =>
  Object.entries(query).flatMap(([name, given]) =>
    [given ?? []].flat().map((value): [string, string] => [name, String(value)]),
  );

export const queryString = (query: Query): string => String(new URLSearchParams(entriesOf(query)));

/** A form sends its empty fields too, and those mean nothing in a query. */
export const givenFields = (entries: Iterable<[string, string]>): Fields =>
  Object.fromEntries([...entries].filter(([, value]) => value.trim() !== ""));

export const without = <Given>(query: Record<string, Given>, names: string[]): Record<string, Given> =>
  Object.fromEntries(Object.entries(query).filter(([name]) => !names.includes(name)));
