import type { Alert } from "@/lib/finding/alert";
import { calleeName } from "@/lib/go/flow/follow-call";
import { type Escape, framesOf, siteOf } from "@/lib/go/flow/reference";
import type { Loop } from "@/lib/go/reading/loop";
import type { JudgedEscape } from "@/lib/go/reading/read-variable";
import { type Binding, child, contains, lineOf, type Node, quote } from "@/lib/go/syntax/node";
import { assignedValue, extentOf, undeclaredCallee } from "@/lib/go/syntax/shapes";

type Kind = "closure" | "reassigned" | "store" | "goroutine" | "third-party" | "composite-literal";

const MOST_LINES = 12;

/** Says what happens to the variable and where it is used. It gives no verdict, because votes are blind. */
export function claimOf(
  loop: Loop,
  variable: Binding,
  { found, subject }: JudgedEscape,
): Pick<Alert, "kind" | "message" | "flaggedLine"> {
  const flagged = contains(loop.node, found.reference.use) ? found.reference.use : siteOf(found);
  const uses = variable.uses.filter((use) => contains(child(loop.node, "body"), use));
  const lines = [...new Set([flagged, ...uses].map(lineOf))].sort((one, other) => one - other);
  const more = lines.length > MOST_LINES ? ` and ${lines.length - MOST_LINES} more` : "";
  const where = `${lines.length === 1 ? "line" : "lines"} ${lines.slice(0, MOST_LINES).join(", ")}${more}`;
  const isGuess = !found.reference.certain && found.kind !== "unknown";
  const proviso = isGuess ? ", unless types or paths that are out of view rule that out" : "";
  return {
    kind: kindOf(found),
    message: `${subject} ${fateOf(found)}${proviso}. The loop uses ${variable.name} at ${where}.`,
    flaggedLine: lineOf(flagged),
  };
}

function kindOf(found: Escape): Kind {
  const { reference } = found;
  if (reference.closure && !reference.frame && found.kind !== "unknown") return "closure";
  if (extentOf(reference.use).parent?.type === "literal_element" && !reference.closure)
    return "composite-literal";
  switch (found.kind) {
    case "goroutine":
    case "subtest":
      return "goroutine";
    case "deferred":
      return "closure";
    case "sent":
    case "registered":
      return "store";
    case "stored":
      return reference.frame || isAppendedTo(found.node) ? "store" : "reassigned";
    case "returned":
      return "reassigned";
    case "unknown":
      return found.node.type === "call_expression" || reference.frame ? "third-party" : "store";
  }
}

function isAppendedTo(target: Node): boolean {
  const value = assignedValue(target);
  return value !== null && undeclaredCallee(value) === "append";
}

function fateOf(found: Escape): string {
  const calls = framesOf(found.reference).map(({ call }) => calleeName(call));
  const [innermost] = calls;
  const outermost = calls.at(-1);
  if (!innermost) return endOf(found);
  return `is passed to ${outermost}, and ${calls.length === 1 ? "there" : `in ${innermost}`} it ${endOf(found)}`;
}

function endOf(found: Escape): string {
  switch (found.kind) {
    case "stored":
      return `is stored in ${quote(found.node)}`;
    case "sent":
      return `is sent on ${quote(child(found.node, "channel") ?? found.node)}`;
    case "returned":
      return "is returned";
    case "deferred":
      return "is used by a deferred call";
    case "registered":
      return `is kept by ${calleeName(found.node)}`;
    case "subtest":
      return "is run as a subtest that may be parallel";
    case "goroutine":
      return "is handed to a goroutine";
    case "unknown":
      return found.doubt;
  }
}
