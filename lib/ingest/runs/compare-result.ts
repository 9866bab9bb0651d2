// What a result means for the finding that it matched.
import type { EarlierResult } from "@/lib/db/runs/results";
import { type Alert, flaggedCode, type Location, type Quote, withoutWhitespace } from "@/lib/finding/alert";
import { codeKeyOf } from "@/lib/finding/candidate";
import { fingerprintsDiffer, type ResultKeys } from "@/lib/finding/match-results";

export type Incoming = ResultKeys & {
  alert: Alert;
  series: string;
  goVersion: string | null;
  localSource: string | null;
  hasSource: boolean;
  known: EarlierResult | undefined;
};

const linesIn = (locations: Location[] = []) =>
  JSON.stringify(locations.map(({ path, line }) => [path, line]));

/** Source that was once supplied is kept when the same result comes again without any. */
export function withKnownSource(known: EarlierResult, result: Incoming): Incoming {
  const alert = { ...result.alert, repository: result.alert.repository ?? known.repository };
  const bringsSource = result.localSource !== null || (alert.commit ?? known.commit) !== known.commit;
  const hasMoved = alert.path !== known.path || alert.flaggedLine !== known.flaggedLine;
  const isQuoted =
    isSameQuote(known, alert) || withoutWhitespace(known.snippet).includes(withoutWhitespace(alert.snippet));
  const hadSource = known.localSource !== null || known.commit !== null;
  if (bringsSource || hasMoved || !isQuoted || !hadSource) return { ...result, alert };
  const { commit, startLine, endLine, snippet, localSource, hasSource, goVersion, quoteKey, othersKey } =
    known;
  const quote = localSource !== null && { startLine, endLine, snippet };
  // Their columns may have been worked out from the source.
  const locations: Location[] = JSON.parse(known.locations);
  const keepsPlaces = quote && linesIn(locations) === linesIn(alert.locations);
  return {
    ...result,
    alert: { ...alert, commit, ...quote, ...(keepsPlaces && { locations }) },
    localSource,
    hasSource,
    quoteKey,
    othersKey: keepsPlaces ? othersKey : null,
    goVersion: result.goVersion ?? goVersion,
  };
}

/** The file's lines replaced the tool's quote on one side, and the other side shows that very quote. */
const isSameQuote = ({ quoteKey }: ResultKeys, shown: Quote): boolean =>
  quoteKey !== null && quoteKey === codeKeyOf(shown);

export function codeDiffers(known: EarlierResult, result: Incoming): boolean {
  const { alert, localSource } = result;
  const [before, after] = [withoutWhitespace(flaggedCode(known)), withoutWhitespace(flaggedCode(alert))];
  // Where a side has no code, only the tool can tell.
  if (before === "" || after === "") return fingerprintsDiffer(known, result);
  if (
    known.quoteKey === null ? isSameQuote(result, known) : localSource === null && isSameQuote(known, alert)
  )
    return false;
  // A tool may quote part of a line, where its source gives all of it.
  if (known.localSource === null && localSource !== null) return !after.includes(before);
  if (known.localSource !== null && localSource === null) return !before.includes(after);
  return before !== after;
}
