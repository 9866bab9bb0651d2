import { GraphBuilder } from "@/lib/finding/graph-builder";
import { parseMessage } from "@/lib/formats/vetbot/message";
import type { Graph } from "@/lib/graph/graph";

const MESSAGES = {
  closure: (name, line) => `range-loop variable ${name} used in defer or goroutine at line ${line}`,
  reassigned: (name, line) => `reference to ${name} is reassigned at line ${line}`,
  store: (name, line) => `function call at line ${line} may store a reference to ${name}`,
  goroutine: (name, line) =>
    `function call which takes a reference to ${name} at line ${line} may start a goroutine`,
  "third-party": (name, line) =>
    `function call at line ${line} passes reference to ${name} to third-party code`,
  literal: (name, line) => `reference to ${name} was used in a composite literal at line ${line}`,
} satisfies Record<string, (name: string, line: number) => string>;

/** Each caller with its callees, separated by spaces. The first caller is the root. */
type Calls = Record<string, string>;

/** What an analyzer would say of a loop: its first suspicious use, which need not be the one that decides. */
export type SampleClaim = [kind: keyof typeof MESSAGES, line: number, calls?: Calls];

export function claimOf(variable: string, [kind, line, calls]: SampleClaim, linesAbove = 0) {
  const purpose = kind === "goroutine" || kind === "third-party" ? kind : "writes-pointer";
  return {
    ...parseMessage(MESSAGES[kind](variable, line + linesAbove)),
    graphs: calls ? [graphOf(purpose, calls)] : [],
  };
}

function graphOf(purpose: Graph["purpose"], calls: Calls): Graph {
  const graph = new GraphBuilder();
  for (const [caller, callees] of Object.entries(calls)) {
    const from = graph.addNode(caller);
    for (const callee of callees.split(" ")) graph.addEdge(from, graph.addNode(callee));
  }
  return { purpose, format: "dot", root: 0, ...graph.build() };
}
