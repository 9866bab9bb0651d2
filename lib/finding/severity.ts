/** SARIF's levels, the gravest first. */
export const LEVELS = ["error", "warning", "note", "none"] as const;
export type Level = (typeof LEVELS)[number];

/** CVSS's bands of security severity, the gravest first. */
export const SEVERITIES = ["critical", "high", "medium", "low"] as const;
type Severity = (typeof SEVERITIES)[number];

export const SEVERITY_FLOORS: Record<Severity, number> = { critical: 9, high: 7, medium: 4, low: 0 };

export const severityOf = (securitySeverity: number): Severity =>
  SEVERITIES.find((name) => securitySeverity >= SEVERITY_FLOORS[name]) ?? "low";

const LEVEL_SCORES: Record<Level, number> = { error: 7, warning: 4, note: 1, none: 0 };

type Rated = { level: Level | null; securitySeverity: number | null; isSuppressed: boolean };

/** Orders findings, higher first. A level stands in for a missing score, and what is suppressed comes last. */
export const urgencyOf = ({ level, securitySeverity, isSuppressed }: Rated): number =>
  isSuppressed ? -1 : Math.round(10 * (securitySeverity ?? LEVEL_SCORES[level ?? "warning"]));

/** `CWE-89` for `89`, `cwe-089` and the like. */
export function cweName(text: string): string | null {
  const number = /^(?:cwe[-_: ]?)?(\d{1,6})$/i.exec(text)?.[1];
  return number ? `CWE-${Number(number)}` : null;
}
