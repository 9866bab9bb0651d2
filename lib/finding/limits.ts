import { AppError } from "@/lib/errors";
import type { Alert } from "./alert";

const MIB = 1024 * 1024;

export const LIMITS = {
  bodyBytes: MIB,
  graphNodes: 5_000,
  graphEdges: 50_000,
  locations: 200,
  wholeFileBytes: 256 * MIB,
  lineBytes: 16 * MIB,
  sourceFileBytes: 4 * MIB,
  sourceFiles: 100_000,
  sourceBytes: 2048 * MIB,
  pathLength: 500,
} as const;

const count = (limit: number) => limit.toLocaleString("en-US");

export const inMebibytes = (bytes: number): string => `${count(bytes / MIB)} MiB`;

export function overLimit(what: string, limit: string): AppError {
  return new AppError("too_large", `${what} is over the limit of ${limit}.`);
}

export function requireBodyWithinLimit(body: string): void {
  if (Buffer.byteLength(body) > LIMITS.bodyBytes) {
    throw overLimit("The issue body", inMebibytes(LIMITS.bodyBytes));
  }
}

export function requireGraphWithinLimits(nodes: number, edges: number): void {
  if (nodes > LIMITS.graphNodes) throw overLimit("A graph", `${count(LIMITS.graphNodes)} nodes`);
  if (edges > LIMITS.graphEdges) throw overLimit("A graph", `${count(LIMITS.graphEdges)} edges`);
}

export function requireAlertWithinLimits({
  snippet,
  message,
  graphs,
}: Pick<Alert, "snippet" | "message" | "graphs">): void {
  if (Buffer.byteLength(snippet ?? "") + Buffer.byteLength(message ?? "") > LIMITS.bodyBytes) {
    throw overLimit("The snippet with its message", inMebibytes(LIMITS.bodyBytes));
  }
  for (const { nodes, edges } of graphs) requireGraphWithinLimits(nodes.length, edges.length);
}

export function requireSourceWithinLimits(files: number, bytes: number): void {
  if (files > LIMITS.sourceFiles) throw overLimit("The source", `${count(LIMITS.sourceFiles)} files of code`);
  if (bytes > LIMITS.sourceBytes) throw overLimit("The source's code", inMebibytes(LIMITS.sourceBytes));
}
