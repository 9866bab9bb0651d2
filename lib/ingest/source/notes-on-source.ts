import type { Run } from "@/lib/finding/run";

/** Some tools misquote a few results, even of the very code that they read. */
const TOLERATED_SHARE = 0.25;

/** What the person who imported a run should know about its code. */
export const notesOnSource = (run: Run, wasSupplied: boolean): string[] =>
  [missingSource(run, wasSupplied), unquoted(run), otherVersion(run)].filter((note) => note !== null);

function missingSource(
  { tool, repository, commit, results, files }: Run,
  wasSupplied: boolean,
): string | null {
  const placed = results.filter(({ path }) => path !== null);
  if (wasSupplied && !files?.size && placed[0]) {
    return `The source has none of the files that ${tool} names, so it was not stored. It must be the folder that holds ${placed[0].path}.`;
  }
  const bare = placed.filter(({ path, snippet }) => snippet === null && !files?.has(path ?? ""));
  if (!bare[0] || (repository && commit && !files?.size)) return null;
  const advice = wasSupplied
    ? `The source must be the folder that holds ${bare[0].path}.`
    : "To supply the source, import the log again with its folder (--source DIR), or with --repository OWNER/REPO and --commit SHA.";
  return `${bare.length} result(s) of ${tool} have no code to show. ${advice}`;
}

function unquoted({ tool, results, files }: Run): string | null {
  const { length } = results.filter(
    ({ path, flaggedLine, snippet }) => flaggedLine && !snippet && files?.has(path ?? ""),
  );
  return length > 0
    ? `${length} result(s) of ${tool} are on lines that are too long to quote, or past the end of their file.`
    : null;
}

function otherVersion({ tool, results }: Run): string | null {
  const quotes = results.flatMap(({ toolQuote }) => toolQuote ?? []);
  const wrong = quotes.filter(({ isInFile }) => !isInFile).length;
  if (wrong <= quotes.length * TOLERATED_SHARE) return null;
  return `${wrong} of the ${quotes.length} snippet(s) in ${tool}'s log are not at their place in the source, which is shown instead. It may be another version than the one that was analyzed.`;
}
