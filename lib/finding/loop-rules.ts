import { isGo } from "./language";
import type { Report } from "./report";

// What gosec, go vet, golangci-lint's linters and Semgrep call their checks of loop variables.
const LOOP_RULE =
  /^G601$|loopclosure|exportloopref|scopelint|looppointer|exported.loop.pointer|loop.?var|range.?val.?(?:address|in.?closure)/i;
const LOOP_MESSAGE = /\b(?:loop|range) variable\b|memory aliasing in for loop/i;

/** Whether Vetboard's reading of Go loops has anything to say. */
export function isAboutLoopVariable(report: Omit<Report, "graphs">): boolean {
  if (report.variable !== null || report.tool === "VetBot") return true;
  if (report.path === null || !isGo(report.path)) return false;
  return LOOP_RULE.test(report.kind ?? "") || LOOP_MESSAGE.test(report.message ?? "");
}
