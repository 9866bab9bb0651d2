import type { Alert } from "@/lib/finding/alert";

const VARIABLE = String.raw`(?<variable>\S+)`;
const LINE = String.raw`(?<line>\d{1,9})`;

const WORDINGS = Object.entries({
  closure: `range-loop variable ${VARIABLE} used in defer or goroutine at line ${LINE}`,
  reassigned: `reference to ${VARIABLE} is reassigned at line ${LINE}`,
  store: `function call at line ${LINE} may (?:save|store) a reference to ${VARIABLE}`,
  goroutine: `function call which takes a reference to ${VARIABLE} at line ${LINE} may start a goroutine`,
  "third-party": `function call at line ${LINE} passes reference to ${VARIABLE} to third-party code`,
  "composite-literal": `reference to ${VARIABLE} was used in a composite literal at line ${LINE}`,
}).map(([kind, wording]) => ({ kind, pattern: new RegExp(`^${wording}$`) }));

type Claim = Pick<Alert, "message" | "kind" | "variable" | "flaggedLine">;

/** A message in other words is kept as text, with nothing guessed from it. */
export function parseMessage(message: string): Claim {
  for (const { kind, pattern } of WORDINGS) {
    const groups = pattern.exec(message)?.groups;
    if (groups) return { message, kind, variable: groups.variable ?? null, flaggedLine: Number(groups.line) };
  }
  return { message: message || null, kind: null, variable: null, flaggedLine: null };
}
