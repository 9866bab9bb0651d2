// What C's preprocessor would do, guessed without running it.
import type { Range } from "@/lib/code/syntax/model";

const MACRO = "_*[A-Z][A-Z\\d]*_[A-Z\\d_]+|[A-Z]{4,}";
const TYPE_WORDS = "void|int|char|long|short|unsigned|float|double|bool|size_t";
const DECORATIONS = new RegExp(
  [
    // API_EXPORT int f(
    `^(?<lead>(?:static |extern |inline )*)(?:(?:${MACRO})\\s+){1,4}(?=(?!const[ *]+\\w+ ?\\()(?:[a-zA-Z_][\\w:<>]*[\\s*&]+){1,4}[\\w:]+ ?\\()`,
    // int WINAPI f(, and class API_EXPORT A {
    `(?<type>\\b(?:${TYPE_WORDS}) )(?:${MACRO})(?= \\w+ ?\\()`,
    `(?<word>\\b(?:class|struct) )(?:${MACRO})(?= \\w+\\s*(?:[:{]|final))`,
    // void f() LOCKS_REQUIRED(m);
    `(?<end>\\)(?: const)?\\s+|\\w_ )(?:[A-Z]+_)+(?:BY|REQUIRED|EXCLUDED|FUNCTION|NOEXCEPT|OVERRIDE|CONST|ANALYSIS)(?:\\([\\w>.*-]*\\))?(?=\\s*[;{])`,
    // BEGIN_NAMESPACE, alone on its line
    "^_*(?:[A-Z]+_)*(?:BEGIN|END)(?:_[A-Z]+)*(?=\\r?$)",
  ].join("|"),
  "gm",
);

const UNENDED_MACRO = /^([A-Z_][A-Z\d_]+\(.*\))\s(?=\n?(?:\r?\n(?!\s*\{)|[A-Z_][A-Z\d_]+\(.*\)\r?$))/gm;

/**
 * Blanks the macros that decorate declarations, which a parser cannot tell from types and names. A macro that stands
 * for whole declarations gets a semicolon in place of its line break, or it would swallow the next one.
 */
export function withoutDecorations(text: string): string {
  return text.replace(UNENDED_MACRO, "$1;").replace(DECORATIONS, (all, lead, type, word, end) => {
    const kept: string = lead ?? type ?? word ?? end ?? "";
    return kept + all.slice(kept.length).replace(/\w|[()>.*-]/g, " ");
  });
}

const DIRECTIVE = /^[ \t]*#[ \t]*(if|ifdef|ifndef|elif|else|endif)\b(.*)/gm;
const USUALLY_DEFINED =
  /^[^!]*(?:__GNUC__|__clang__|__linux__|__unix__|__x86_64__|__STDC_VERSION__|_POSIX|HAVE_)/;

function holdsUsually(directive: string, condition: string): boolean {
  const isDefined = USUALLY_DEFINED.test(condition.replace(/^[\s(]*!/, "")) || /^\s*1\s*$/.test(condition);
  return directive === "ifndef" || /^[\s(]*!/.test(condition) ? !isDefined : isDefined;
}

/** The `#if` branches that a plain build on Linux would leave out. */
export function unlikelyBranches(text: string): Range[] {
  const branches: Range[] = [];
  const open: { isTaken: boolean; skippedFrom: number | null }[] = [];
  for (const { 1: directive = "", 2: condition = "", index } of text.matchAll(DIRECTIVE)) {
    if (directive.startsWith("if")) open.push({ isTaken: false, skippedFrom: null });
    const group = directive === "endif" ? open.pop() : open.at(-1);
    if (!group) continue;
    if (group.skippedFrom !== null) branches.push({ from: group.skippedFrom, to: index });
    const holds = !group.isTaken && (directive === "else" || holdsUsually(directive, condition));
    group.isTaken ||= holds;
    group.skippedFrom = holds ? null : index;
  }
  return branches;
}
