import { isCallable, KINDS, type Outline, type StoredCall, type StoredEntry } from "@/lib/code/outline";
import type { Declared, Range } from "./captures";
import type { ParsedFile } from "./parsed-file";
import { signatureOf } from "./types";

export function outlineOf(file: ParsedFile): Outline {
  const { calls, modules, wildcards, main, declared } = file.captures;
  const linesOf = extents(file);

  const entryOf = (entry: Declared): StoredEntry => {
    const { line, column } = file.lines.placeAt(entry.from);
    const { startLine, endLine } = linesOf(entry.whole);
    const details = isCallable(entry.kind)
      ? signatureOf(entry.parameters ? file.textOf(entry.parameters) : "")
      : entry.bases.sort((a, b) => a.from - b.from).map((base) => file.chainOfType(base));
    return [
      entry.name,
      KINDS.indexOf(entry.kind),
      line,
      column,
      startLine,
      endLine,
      file.entryAround(file.scopes.homeOf(entry)),
      entry.flags,
      file.ownerOf(entry),
      file.valueOf(entry),
      details.filter(Boolean),
    ];
  };

  const stored: StoredCall[] = [];
  for (const { name, from, arity, arguments: list } of [...calls.values()].sort((a, b) => a.from - b.from)) {
    // Where a call needs no parentheses, only the lack of a variable makes a bare name one.
    if (declared.has(from) || (!list && isVariable(file, name, from))) continue;
    const { line, column } = file.lines.placeAt(from);
    const chain = file.chainAt(name, from);
    stored.push([
      name,
      line,
      column,
      file.entryAround(file.scopes.at(from)),
      arity,
      chain === name ? "" : chain,
    ]);
  }

  return {
    entries: [...file.entries.keys()].map(entryOf),
    calls: stored,
    modules,
    wildcards: [...wildcards],
    main: main ? mainOf(file, main) : "",
  };
}

export function isVariable(file: ParsedFile, name: string, from: number): boolean {
  if (!file.facts.callsWithoutParentheses || file.expressions.before(from)) return false;
  const home = file.scopes.at(from);
  return (
    file.scopes.local(name, from) !== null ||
    (!home.function && home.names?.get(name)?.[0]?.kind === "variable") ||
    (!home.function && file.scopes.all[0]?.names?.get(name)?.[0]?.kind === "variable")
  );
}

function mainOf(file: ParsedFile, { from, to }: Range): string {
  for (const [{ whole }, index] of file.entries)
    if (whole.to === to && whole.from <= from) return `=${index}`;
  return file.chainEndingAt(to);
}

/** Gives the lines of a definition, with the comments and decorators right above it. */
export function extents({ captures, lines, text }: ParsedFile) {
  const startsByEnd = new Map<number, number>();
  const note = ({ from, to }: Range) => startsByEnd.set(lines.lineAt(to - 1), lines.lineAt(from));
  for (const comment of captures.comments)
    if (text.slice(lines.startOf(lines.lineAt(comment.from)), comment.from).trim() === "") note(comment);
  for (const preamble of captures.preambles) note(preamble);

  return ({ from, to }: Range): { startLine: number; endLine: number } => {
    let startLine = lines.lineAt(from);
    while (startsByEnd.has(startLine - 1)) startLine = startsByEnd.get(startLine - 1) as number;
    return { startLine, endLine: lines.lineAt(Math.min(to, text.length) - 1) };
  };
}
