export type Query = Record<string, string | number | boolean | undefined>;

export function withQuery(path: string, query: Query): string {
  const given = Object.entries(query).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, String(value)]],
  );
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export const findingsPath = (slug: string, filters: Query = {}): string => withQuery(`/p/${slug}`, filters);

export const findingPath = (slug: string, id: string, branch?: string | null): string =>
  withQuery(`/p/${slug}/findings/${id}`, { branch: branch ?? undefined });

/** The queue of what the audit has drawn. It ends with what the expert has skipped up to now. */
export const auditPath = (slug: string, filters: Query = {}): string =>
  withQuery(`/p/${slug}/review`, { audit: true, ...filters, skippedBefore: new Date().toISOString() });

export const runsPath = (slug: string, query: Query = {}): string => withQuery(`/p/${slug}/runs`, query);

export const signInPath = (returnTo: string): string => withQuery("/sign-in", { returnTo });
