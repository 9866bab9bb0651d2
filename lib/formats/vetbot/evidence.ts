import { GraphBuilder } from "@/lib/finding/graph-builder";
import { callLabel, deadEnds, type Graph, type GraphPurpose, successorLists } from "@/lib/graph/graph";

/** A path list starts at its root. DOT lines come in random order, so that root is found later. */
export type Evidence = Omit<Graph, "root">;

const PURPOSES = new Map<string, GraphPurpose>([
  ["goroutine", "goroutine"],
  ["function calling a goroutine", "goroutine"],
  ["function which writes a pointer argument", "writes-pointer"],
  ["function which passes a pointer to third-party code", "third-party"],
]);

const HEADING =
  /^The following (?<dot>(?:graphviz )?dot graph describes )?paths through the callgraph (?:that )?could lead to a (?<purpose>.+):$/;
const SAYS_NOTHING = /^(?:$|digraph G \{$|\}$|no paths found;|No path was found through|root signature \{)/;
const NODE = /^"?\(([^\s,()]*), (\d{1,4})\)"?$/;

type Section = Pick<Graph, "purpose" | "format"> & { builder: GraphBuilder; pathEnds: Set<number> };

/** Returns null unless every line is one that the analyzer writes. Sections without a path give no graph. */
export function parseEvidence(lines: string[]): Evidence[] | null {
  const sections: Section[] = [];
  for (const line of lines.map((text) => text.trim())) {
    if (SAYS_NOTHING.test(line)) continue;
    const heading = HEADING.exec(line)?.groups;
    const purpose = PURPOSES.get(heading?.purpose ?? "");
    if (purpose) {
      const format = heading?.dot ? "dot" : "paths";
      sections.push({ purpose, format, builder: new GraphBuilder(), pathEnds: new Set() });
      continue;
    }
    const section = sections.at(-1);
    const addLine = section?.format === "dot" ? addDotLine : addPath;
    if (!section || !addLine(section, line)) return null;
  }
  return sections.map(evidenceOf).filter((graph) => graph.nodes.length > 0);
}

/** One path may end where another goes on, which the edges alone do not show. */
function evidenceOf({ builder, pathEnds, ...section }: Section): Evidence {
  const { nodes, edges } = builder.build();
  const plainEnds = new Set(deadEnds(successorLists(nodes.length, edges)));
  const hasInnerEnds = [...pathEnds].some((node) => !plainEnds.has(node));
  return { ...section, nodes, edges, ...(hasInnerEnds && { ends: [...pathEnds] }) };
}

function addPath({ builder, pathEnds }: Section, line: string): boolean {
  const path = addNodes(builder, line.split(" -> "));
  if (!path) return false;
  const end = path.reduce((from, to) => {
    builder.addEdge(from, to);
    return to;
  });
  pathEnds.add(end);
  return true;
}

function addDotLine({ builder }: Section, line: string): boolean {
  const [caller = "", callees, ...extra] = line.split(" -> {");
  if (!callees?.endsWith("}") || extra.length > 0) return false;
  const [from, ...targets] =
    addNodes(builder, [caller, ...callees.slice(0, -1).split(";").filter(Boolean)]) ?? [];
  if (from === undefined) return false;
  for (const to of targets) builder.addEdge(from, to);
  return true;
}

function addNodes(builder: GraphBuilder, texts: string[]): number[] | null {
  const nodes: number[] = [];
  for (const text of texts) {
    const [, name, arity] = NODE.exec(text) ?? [];
    if (name === undefined || arity === undefined) return null;
    nodes.push(builder.addNode(callLabel(name, arity)));
  }
  return nodes;
}
