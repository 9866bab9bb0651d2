import type { Node, QueryCapture } from "web-tree-sitter";
import { isWordCode } from "@/lib/code/keys";
import type { Range } from "./model";

export const rangeOf = (node: Node): Range => ({ from: node.startIndex, to: node.endIndex });

export const textOf = (node: Node | undefined, text: string): string =>
  node ? text.slice(node.startIndex, node.endIndex) : "";

export function part(captures: QueryCapture[], name: string): Node | undefined {
  for (const capture of captures) if (capture.name === name) return capture.node;
  return undefined;
}

/** Asking a node for its end crosses into WebAssembly, so a plain word is measured here. */
export function endOfName(node: Node, text: string): number {
  const from = node.startIndex;
  let end = from;
  while (isWordCode(text.charCodeAt(end))) end++;
  const isPlain = end > from && " (,;)".includes(text.charAt(end)) && !text.startsWith("operator", from);
  return isPlain ? end : node.endIndex;
}
