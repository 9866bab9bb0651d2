import {
  Flag,
  Head,
  isCallable,
  KINDS,
  type Outline,
  Step,
  type StoredCall,
  type StoredEntry,
} from "@/lib/code/outline";
import type { Called, Declared, Range } from "./model";
import type { ParsedFile } from "./parsed-file";
import { signatureOf } from "./types";

export function outlineOf(file: ParsedFile): Outline {
  const { calls, modules, wildcards, main } = file.captures;
  const extents = new Extents(file);
  const unlikely = file.facts.unlikelyParts?.(file.text) ?? [];
  const stored: StoredCall[] = [];
  for (const call of calls.values()) if (isCall(file, call)) stored.push(storedCall(file, call));
  return {
    entries: file.entries.map((entry) => storedEntry(file, entry, extents, unlikely)),
    calls: stored.sort((a, b) => a[1] - b[1] || a[2] - b[2]),
    modules,
    wildcards: [...wildcards],
    main: main ? mainOf(file, main) : "",
  };
}

function storedEntry(file: ParsedFile, entry: Declared, extents: Extents, unlikely: Range[]): StoredEntry {
  const { name, kind, from, whole, flags, owner, parameters, bases } = entry;
  const { line, column } = file.lines.placeAt(from);
  const { startLine, endLine } = extents.of(whole);
  const isUnlikely = unlikely.some((part) => part.from <= from && from < part.to);
  const details = isCallable(kind)
    ? signatureOf(parameters ? file.textOf(parameters) : "")
    : bases.sort((a, b) => a.from - b.from).flatMap((base) => file.chainOfType(base) || []);
  const parent = file.entryAround(entry.home);
  const allFlags = flags | (isUnlikely ? Flag.unlikely : 0);
  return [
    name,
    KINDS.indexOf(kind),
    line,
    column,
    startLine,
    endLine,
    parent,
    allFlags,
    owner,
    file.chainOf(entry),
    details,
  ];
}

function storedCall(file: ParsedFile, { name, from, arity, step }: Called): StoredCall {
  const { line, column } = file.lines.placeAt(from);
  const chain = file.chainAt(name, from);
  const call: StoredCall = [
    name,
    line,
    column,
    file.entryAround(file.scopes.at(from)),
    arity,
    chain === name ? "" : chain,
  ];
  if (step === Step.instance) call[6] = 1;
  return call;
}

/** Where a call needs no parentheses, only the lack of a variable makes a bare name one. */
export function isCall(
  { captures, facts, expressions, scopes }: ParsedFile,
  { name, from, arguments: list }: Called,
): boolean {
  if (!facts.callsWithoutParentheses || list) return true;
  if (captures.declared.has(from)) return false;
  if (expressions.isMember(from)) return true;
  return (
    !scopes.local(name, from) &&
    (scopes.at(from).function !== null || scopes.all[0]?.names?.get(name)?.[0]?.kind !== "variable")
  );
}

function mainOf(file: ParsedFile, { from, to }: Range): string {
  const whole = file.entries.find(({ whole, body }) => (body ?? whole).to === to && whole.from <= from);
  return whole ? Head.entry + whole.index : file.chainEndingAt(to);
}

/** Gives the lines of a definition, with the comments and decorators right above it. */
export class Extents {
  readonly #startsByEnd = new Map<number, number>();

  constructor(readonly file: ParsedFile) {
    const { captures, lines, text } = file;
    for (const { from, to } of captures.comments) {
      const line = lines.lineAt(from);
      if (text.slice(lines.startOf(line), from).trim() === "")
        this.#startsByEnd.set(lines.lineAt(to - 1), line);
    }
    for (const { from, to } of captures.preambles)
      this.#startsByEnd.set(lines.lineAt(to - 1), lines.lineAt(from));
  }

  of({ from, to }: Range): { startLine: number; endLine: number } {
    const { lines, text } = this.file;
    let startLine = lines.lineAt(from);
    while (this.#startsByEnd.has(startLine - 1)) startLine = this.#startsByEnd.get(startLine - 1) as number;
    return { startLine, endLine: lines.lineAt(Math.min(to, text.length) - 1) };
  }
}
