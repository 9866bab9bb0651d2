import type { AlertFields } from "./alert";
import { isGo } from "./language";

// What gosec, go vet, golangci-lint's linters and Semgrep call their checks of loop variables.
const LOOP_RULE =
  /^G601$|loopclosure|exportloopref|scopelint|looppointer|exported.loop.pointer|loop.?var|range.?val.?(?:address|in.?closure)/i;
const LOOP_MESSAGE = /\b(?:loop|range) variable\b|memory aliasing in for loop/i;

/** Whether Vetboard's reading of Go loops has anything to say. */
export function isAboutLoopVariable(alert: AlertFields): boolean {
  if (alert.variable !== null || alert.tool === "VetBot") return true;
  if (alert.path === null || !isGo(alert.path)) return false;
  return LOOP_RULE.test(alert.kind ?? "") || LOOP_MESSAGE.test(alert.message ?? "");
}
