// What a result means for the finding that it matched.
import {
  type Alert,
  flaggedCode,
  joinLines,
  type Location,
  type Quote,
  snippetLines,
  withoutWhitespace,
} from "@/lib/finding/alert";
import { codeKeyOf } from "@/lib/finding/candidate";
import { lineOf } from "@/lib/finding/place";
import type { Observation } from "@/lib/finding/run";
import { surroundingsConflict, surroundingsOf } from "@/lib/matching/traits";

const linesIn = (locations: Location[] = []) =>
  JSON.stringify(locations.map(({ path, line }) => [path, line]));

/**
 * Code that was once supplied is kept when the same result comes again without any. If the result has moved, that is
 * only its snippet: the stored file has it on another line.
 */
export function withKnownSource(known: Observation, result: Observation): Observation {
  const [was, now] = [known.alert, result.alert];
  const isQuoted =
    isSameQuote(known, now) || withoutWhitespace(was.snippet).includes(withoutWhitespace(now.snippet));
  if (result.hasSource || !isQuoted) return result;

  const shift = (lineOf(now) ?? 0) - (lineOf(was) ?? 0);
  const isWider = known.localSource !== null || known.quoteKey !== null || now.snippet === null;
  const quoted =
    isWider && was.snippet !== null
      ? { ...result, alert: { ...now, ...shifted(was, shift) }, quoteKey: known.quoteKey ?? codeKeyOf(now) }
      : result;
  const commit = now.commit ?? was.commit;
  const hasFile = known.localSource !== null || (commit !== null && commit === was.commit);
  if (shift !== 0 || now.path !== was.path || !hasFile) return quoted;

  // Their columns may have been worked out from the source.
  const keepsPlaces = known.localSource !== null && linesIn(was.locations) === linesIn(now.locations);
  return {
    ...quoted,
    alert: { ...quoted.alert, commit, ...(keepsPlaces && { locations: was.locations }) },
    localSource: known.localSource,
    hasSource: known.hasSource,
    othersKey: keepsPlaces ? known.othersKey : null,
    goVersion: result.goVersion ?? known.goVersion,
  };
}

function shifted({ startLine, endLine, snippet }: Alert, shift: number) {
  if (startLine === null || endLine === null) return { startLine, endLine, snippet };
  const cut = Math.max(0, 1 - startLine - shift);
  const lines = snippetLines(snippet ?? "").slice(cut);
  return { startLine: startLine + shift + cut, endLine: endLine + shift, snippet: joinLines(lines) };
}

/** The file's lines replaced the tool's quote on one side, and the other side shows that very quote. */
const isSameQuote = ({ quoteKey }: Observation, shown: Quote): boolean =>
  quoteKey !== null && quoteKey === codeKeyOf(shown);

const codeOf = (alert: Alert) => withoutWhitespace(flaggedCode(alert));

/** False where a side has no code. */
export function codeDiffers(known: Observation, result: Observation): boolean {
  const [before, after] = [codeOf(known.alert), codeOf(result.alert)];
  if (before === "" || after === "") return false;
  if (
    known.quoteKey === null
      ? isSameQuote(result, known.alert)
      : !result.hasSource && isSameQuote(known, result.alert)
  )
    return false;
  // A tool may quote part of a line, where its source gives all of it.
  if (known.localSource === null && result.localSource !== null) return !after.includes(before);
  if (known.localSource !== null && result.localSource === null) return !before.includes(after);
  return before !== after;
}

/** Whether a finding is back at the code of `old`, which `successor` replaced. */
export function returnsTo(old: Alert, successor: Alert, now: Alert): boolean {
  if (codeOf(old) === "" || codeOf(old) !== codeOf(now)) return false;
  if (codeOf(old) !== codeOf(successor))
    return !surroundingsConflict(surroundingsOf(old), surroundingsOf(now));
  // It was not the flagged code that raised the doubt, so what is around it must be back too.
  const [before, between, after] = [old, successor, now].map(({ snippet }) => withoutWhitespace(snippet));
  return before === after && before !== between;
}
