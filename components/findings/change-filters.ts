import { entriesOf, type Query } from "@/lib/fields";

export const givenValues = (query: Query, name: string): string[] =>
  entriesOf({ [name]: query[name] }).map(([, value]) => value);

export const withoutValue = (query: Query, name: string, value: string): Query => ({
  ...query,
  [name]: givenValues(query, name).filter((given) => given !== value),
});

export const oppositeOf = (name: string): string => (name.startsWith("not-") ? name.slice(4) : `not-${name}`);

/** Two values that between them hold every finding. */
export const isEitherOr = (name: string, value: string): boolean =>
  value === "true" || value === "false" || (name === "standingRule" && (value === "any" || value === "none"));

/** A value joins the others of its filter, and is no longer among its opposite's. */
export const withValue = (query: Query, name: string, value: string): Query => ({
  ...withoutValue(query, oppositeOf(name), value),
  [name]: isEitherOr(name, value) ? value : [...givenValues(query, name), value],
});
