import { type Query, queryString } from "@/lib/fields";

export function withQuery(path: string, query: Query): string {
  const given = queryString(query);
  return given ? `${path}?${given}` : path;
}

export const findingsPath = (slug: string, filters: Query = {}): string => withQuery(`/p/${slug}`, filters);

export const findingPath = (slug: string, id: string, branch?: string | null): string =>
  withQuery(`/p/${slug}/findings/${id}`, { branch: branch ?? undefined });

/** The queue of what the audit has drawn. It ends with what the expert has skipped up to now. */
export const auditPath = (slug: string, filters: Query = {}): string =>
  withQuery(`/p/${slug}/review`, { audit: true, ...filters, skippedBefore: new Date().toISOString() });

export const rulesPath = (slug: string): string => `/p/${slug}/rules`;

export const newRulePath = (slug: string, filters: Query): string =>
  withQuery(`${rulesPath(slug)}/new`, filters);

export const runsPath = (slug: string, query: Query = {}): string => withQuery(`/p/${slug}/runs`, query);

export const signInPath = (returnTo: string): string => withQuery("/sign-in", { returnTo });
