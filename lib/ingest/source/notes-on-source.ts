import { namesFile, type Run } from "@/lib/finding/run";
import { ADVICE } from "@/lib/ingest/advice";

/** Some tools misquote a few results, even of the very code that they read. */
const TOLERATED_SHARE = 0.25;

/** What the person who imported a run should know about its code. */
export function notesOnSource(run: Run): string[] {
  const counts = countResults(run);
  return [missingSource(run, counts), unquoted(run, counts), otherVersion(run, counts)].filter(
    (note) => note !== null,
  );
}

type Counts = ReturnType<typeof countResults>;

function countResults(run: Run) {
  const counts = { firstPath: "", firstBarePath: "", bare: 0, unquoted: 0, quoted: 0, misquoted: 0 };
  for (const { path, snippet, flaggedLine, toolQuote } of run.results) {
    if (path === null) continue;
    counts.firstPath ||= path;
    if (snippet === null && !namesFile(run, path)) {
      counts.firstBarePath ||= path;
      counts.bare++;
    } else if (flaggedLine && !snippet) counts.unquoted++;
    if (toolQuote) counts.quoted++;
    if (toolQuote?.isInFile === false) counts.misquoted++;
  }
  return counts;
}

function missingSource(
  { tool, repository, commit, source, files, named }: Run,
  counts: Counts,
): string | null {
  const hasFiles = Boolean(files?.size || named?.size);
  if (source && !hasFiles && counts.firstPath) {
    return `The source has none of the files that ${tool} names, so it was not stored. It must be the folder that holds ${counts.firstPath}.`;
  }
  if (counts.bare === 0 || (repository && commit && !hasFiles)) return null;
  const advice = source
    ? `The source must be the folder that holds ${counts.firstBarePath}.`
    : ADVICE.supplySource.command;
  return `${counts.bare} result(s) of ${tool} came with no code to show. ${advice}`;
}

const unquoted = ({ tool }: Run, counts: Counts): string | null =>
  counts.unquoted > 0
    ? `${counts.unquoted} result(s) of ${tool} are on lines that are too long to quote, or past the end of their file.`
    : null;

function otherVersion({ tool }: Run, { quoted, misquoted }: Counts): string | null {
  if (misquoted <= quoted * TOLERATED_SHARE) return null;
  return `${misquoted} of the ${quoted} snippet(s) in ${tool}'s log are not at their place in the source, which is shown instead. It may be another version than the one that was analyzed.`;
}
