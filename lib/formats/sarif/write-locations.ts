import type { Location } from "@/lib/finding/alert";
import type { FindingRecord } from "@/lib/finding/record";

export const escapeBrackets = (text: string): string => text.replace(/[[\]]/g, "\\$&");

export const artifactAt = (path: string) => ({
  uri: path.split("/").map(encodeURIComponent).join("/"),
  uriBaseId: "%SRCROOT%",
});

export function writeLocations(finding: FindingRecord) {
  const [first, ...others] = finding.locations.filter(({ isRelated }) => !isRelated);
  const related = finding.locations.filter(({ isRelated }) => isRelated);
  const flagged = { path: finding.path, message: first?.message ?? null };
  return {
    locations: [
      ...(finding.path !== null || first ? [writeLocation(flagged, flaggedRegions(finding, first))] : []),
      ...others.map((location) => writeLocation(location, { region: regionOf(location) })),
    ],
    // Related locations must differ, which their ids see to.
    ...(related.length > 0 && {
      relatedLocations: related.map((location, id) => ({
        id,
        ...writeLocation(location, { region: regionOf(location) }),
      })),
    }),
  };
}

const writeLocation = ({ path, message }: Pick<Location, "path" | "message">, regions: object) => ({
  ...(path !== null && { physicalLocation: { artifactLocation: artifactAt(path), ...regions } }),
  ...(message && { message: { text: escapeBrackets(message) } }),
});

export const regionOf = ({ line, column, endLine, endColumn }: Location) =>
  line
    ? {
        startLine: line,
        startColumn: column || undefined,
        endLine: endLine || undefined,
        endColumn: endColumn || undefined,
      }
    : undefined;

function flaggedRegions(
  { startLine, endLine, flaggedLine, flaggedEndLine, snippet }: FindingRecord,
  exact?: Location,
) {
  const quoted = startLine && {
    startLine,
    endLine: Math.max(startLine, endLine ?? 0),
    ...(snippet && { snippet: { text: snippet } }),
  };
  const flagged = flaggedLine && {
    startLine: flaggedLine,
    endLine: Math.max(flaggedLine, flaggedEndLine ?? 0),
  };
  const withColumns = exact && (exact.column || exact.endColumn) && regionOf(exact);
  // SARIF allows a context region only around a smaller one.
  const isInside =
    quoted &&
    flagged &&
    quoted.startLine <= flagged.startLine &&
    flagged.endLine <= quoted.endLine &&
    (withColumns || flagged.endLine - flagged.startLine < quoted.endLine - quoted.startLine);
  return isInside
    ? { region: withColumns || flagged, contextRegion: quoted }
    : { region: withColumns || quoted || flagged || undefined };
}
