import type { ToolFingerprints } from "@/lib/finding/run";

/** `whole` stands for all of a result's fingerprints. `parts` are a SARIF log's, by name. */
export type Fingerprints = { whole: string; parts: Record<string, string> | null } | null;

export function fingerprintsOf(whole: string | null, given: ToolFingerprints | null): Fingerprints {
  // A small number, such as CodeQL's start column, is equal by chance too often.
  const parts = Object.entries({ ...given?.partialFingerprints, ...given?.fingerprints }).filter(
    ([, value]) => !/^\d{0,4}$/.test(value),
  );
  return whole === null ? null : { whole, parts: parts.length > 0 ? Object.fromEntries(parts) : null };
}

/**
 * Whether the tool takes two results for one: it does if any fingerprint is equal, in the latest version that both
 * have. Null if they have none to compare.
 */
export function fingerprintsAgree(a: Fingerprints, b: Fingerprints): boolean | null {
  if (!a || !b) return null;
  if (a.whole === b.whole || !a.parts || !b.parts) return a.whole === b.whole;
  const latest = new Map<string, { version: number; isEqual: boolean }>();
  for (const [fullName, value] of Object.entries(a.parts)) {
    const [, name = fullName, version = 0] = /^(.*)\/v(\d+)$/.exec(fullName) ?? [];
    if (Object.hasOwn(b.parts, fullName) && Number(version) >= (latest.get(name)?.version ?? 0))
      latest.set(name, { version: Number(version), isEqual: b.parts[fullName] === value });
  }
  return latest.size === 0 ? null : [...latest.values()].some(({ isEqual }) => isEqual);
}

/** Two results that agree have one of these in common. */
export const tokensOf = (fingerprints: Fingerprints): string[] =>
  fingerprints ? [fingerprints.whole, ...Object.entries(fingerprints.parts ?? {}).map(String)] : [];
