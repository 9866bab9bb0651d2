import type { Edge, Graph } from "@/lib/graph/graph";
import { LIMITS, requireGraphWithinLimits } from "./limits";

/** Collects distinct nodes and edges, and stops as soon as a limit is passed. */
export class GraphBuilder {
  readonly #indexes = new Map<string, number>();
  readonly #nodes: Graph["nodes"] = [];
  readonly #edges = new Map<number, Edge>();

  addNode(label: string): number {
    return this.#add(label, { label });
  }

  /** Steps of a flow are the same only in the same place. */
  addStep(step: Graph["nodes"][number], column?: number): number {
    return this.#add(JSON.stringify([step.label, step.path, step.line, column]), step);
  }

  addEdge(from: number, to: number): void {
    this.#edges.set(from * LIMITS.graphNodes + to, [from, to]);
    requireGraphWithinLimits(this.#indexes.size, this.#edges.size);
  }

  build(): Pick<Graph, "nodes" | "edges"> {
    return { nodes: this.#nodes, edges: [...this.#edges.values()] };
  }

  #add(key: string, node: Graph["nodes"][number]): number {
    const index = this.#indexes.get(key) ?? this.#nodes.push(node) - 1;
    this.#indexes.set(key, index);
    requireGraphWithinLimits(this.#nodes.length, this.#edges.size);
    return index;
  }
}
