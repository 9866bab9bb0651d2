import { contains, descendants, lastLineOf, lineOf, type Node } from "@/lib/go/syntax/node";
import type { Reading } from "@/lib/go/types";
import { gravityOf } from "./judgement";
import { type Loop, loopsIn } from "./loop";
import { readLoop, type VariableReading } from "./read-loop";

/** What an alert says about a loop. */
export type Claim = {
  firstLine: number;
  /** As the alert states it. If its code has another number of lines, gofmt moved them. */
  lastLine: number;
  variable: string | null;
  flaggedLine: number | null;
  goVersion: string | null;
};

const MOST_LOOP_VARIABLES = 60;

/** Reads the loops that a claim can be about. The gravest comes first, and then the likeliest to be meant. */
export function readLoops(
  loops: Loop[],
  { variable: name, flaggedLine, goVersion }: Claim,
): VariableReading[] {
  const named = loops.filter(({ variables }) =>
    variables.some((variable) => name === null || variable.name === name),
  );
  // The flagged line only tells neighbouring loops apart. It never narrows the search within one.
  const flagged = named.find(({ node }) => flaggedLine !== null && overlaps(node, flaggedLine, flaggedLine));
  const chosen = named.filter(({ node }) => !flagged || contains(flagged.node, node));
  if (chosen.flatMap(({ variables }) => variables).length > MOST_LOOP_VARIABLES) return [];
  const likelihood = ({ variable, trace }: VariableReading) => {
    if (variable.name === name) return 3;
    return trace.escapes.length > 0 ? 2 : Math.min(trace.handovers.length, 1);
  };
  return (
    chosen
      // A range's value is likelier than its key.
      .flatMap((loop) => readLoop(loop, goVersion).reverse())
      .sort(
        (one, other) =>
          gravityOf(other.judgement) - gravityOf(one.judgement) || likelihood(other) - likelihood(one),
      )
  );
}

/** The reading of a snippet by itself, given its loops' readings. */
export function readSnippet(root: Node | null, [gravest]: VariableReading[], claim: Claim): Reading {
  if (!root) return cannotRead("The code is too large to read.");
  if (root.source.broken) return cannotRead("The code is incomplete, or is not Go.");
  if (!gravest)
    return cannotRead(`No loop that declares ${claim.variable ?? "a variable"} could be read in this code.`);
  return mayMeanOuterLoop(gravest, claim)
    ? cannotRead("The report names no variable, and may be about one from a loop that is not quoted.")
    : toReading(gravest, claim);
}

/** The reading with a file's declarations, and the code around the loop, in view. */
export function readInFile(root: Node, claim: Claim): Reading | null {
  if (root.source.broken) return null;
  const isNear = (node: Node) => overlaps(node, claim.firstLine, claim.lastLine);
  const loops = root.children
    .filter(isNear)
    .flatMap(loopsIn)
    .filter(({ node }) => isNear(node));
  const [quoted] = readLoops(
    loops.filter(({ node }) => lineOf(node) >= claim.firstLine),
    claim,
  );
  const gravest = quoted && !mayMeanOuterLoop(quoted, claim) ? quoted : readLoops(loops, claim)[0];
  return gravest ? toReading(gravest, claim) : null;
}

function overlaps(node: Node, firstLine: number, lastLine: number): boolean {
  return lineOf(node) <= lastLine && firstLine <= lastLineOf(node);
}

function toReading({ loop, variable, judgement }: VariableReading, { goVersion }: Claim): Reading {
  const { suggestion, node, reason } = judgement;
  const assumesOldGo =
    suggestion === "bug" && goVersion === null && contains(loop.node, variable.declaration);
  const caveat = assumesOldGo ? " The Go version is unknown, and from Go 1.22 this is harmless." : "";
  return { suggestion, line: node && lineOf(node), reason: reason + caveat };
}

function cannotRead(reason: string): Reading {
  return { suggestion: "unsure", line: null, reason };
}

/** Old alerts name no variable and may quote an inner loop, whose goroutine then captures none of its own. */
function mayMeanOuterLoop({ loop, judgement }: VariableReading, claim: Claim): boolean {
  if (claim.variable !== null || judgement.suggestion !== "mitigated") return false;
  const runsLater = ({ type, parent }: Node) =>
    type === "func_literal" && /^(?:go|defer)_statement$/.test(parent?.parent?.type ?? "");
  const captured = descendants(loop.node)
    .filter(runsLater)
    .flatMap((closure) => descendants(closure))
    .flatMap(({ binding }) => binding ?? []);
  return (
    captured.some(({ declaration }) => !contains(loop.node, declaration)) &&
    !captured.some((binding) => loop.variables.includes(binding))
  );
}
