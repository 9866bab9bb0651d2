// Reading of text that has no tree: a macro's body, or the inside of a list or a type.
import type { Range } from "./model";

const TOKEN =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[\s\S]*?\*\/|\d[\w.]*|([\p{L}_][\p{L}\p{N}_]*)/gu;
const KEYWORDS =
  /^(?:break|case|char|const|continue|default|defined|do|double|else|enum|extern|float|for|goto|if|inline|int|long|return|short|signed|sizeof|static|struct|switch|typedef|union|unsigned|void|volatile|while)$/;
const FARTHEST_BRACKET = 2_000;

export type RawName = Range & { name: string; arguments: Range | null };

/** The names in C-like text, outside its strings and comments. */
export function namesInText(text: string, { from, to }: Range): RawName[] {
  const names: RawName[] = [];
  for (const { 1: name, index } of text.slice(from, to).matchAll(TOKEN)) {
    if (!name || KEYWORDS.test(name)) continue;
    const end = from + index + name.length;
    const open = text[end] === " " ? end + 1 : end;
    const list =
      text[open] === "(" ? { from: open, to: Math.min(to, otherBracket(text, open) + 1 || to) } : null;
    names.push({ from: from + index, to: end, name, arguments: list });
  }
  return names;
}

/** The same text with the insides of its strings and comments blanked. */
export const withoutLiterals = (text: string): string =>
  text.replace(TOKEN, (token) =>
    /^["']/.test(token)
      ? `"${"_".repeat(token.length - 2)}"`
      : token.startsWith("/")
        ? " ".repeat(token.length)
        : token,
  );

const PAIRS: Record<string, [other: string, direction: number]> = {
  "(": [")", 1],
  ")": ["(", -1],
  "]": ["[", -1],
  ">": ["<", -1],
};

/** The offset of the bracket that pairs with the one at `offset`, or -1. */
export function otherBracket(text: string, offset: number): number {
  const own = text[offset] ?? "";
  const [other, direction] = PAIRS[own] ?? ["", 1];
  let depth = 0;
  for (let at = offset; at >= 0 && Math.abs(at - offset) < FARTHEST_BRACKET; at += direction) {
    if (text[at] === own) depth++;
    else if (text[at] === other && --depth === 0) return at;
  }
  return -1;
}

/** Splits at the commas that lie outside all brackets. */
export function splitList(list: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (let at = 0; at < list.length; at++) {
    const char = list[at];
    if (char === "(" || char === "[" || char === "{" || char === "<") depth++;
    else if (char === ")" || char === "]" || char === "}") depth--;
    else if (char === ">" && list[at - 1] !== "=" && list[at - 1] !== "-") depth--;
    else if (char === "," && depth <= 0) {
      items.push(list.slice(start, at).trim());
      start = at + 1;
    }
  }
  const last = list.slice(start).trim();
  return last ? [...items, last] : items;
}
