import type { Location } from "@/lib/finding/alert";
import type { FindingRecord } from "@/lib/finding/record";

/** Readers take `{{` for one brace, unless a lone brace shows that the writer does not double them. */
export const writeMessage = (text: string) => ({
  text: /[{}]/.test(text.replace(/\{\{|\}\}/g, "")) ? text : text.replace(/[{}]/g, "$&$&"),
});

/** Related locations must differ, which ids see to. None is one that would make a link of code such as `f[i](0)`. */
export function withIds(related: object[], message: string | null) {
  const linked = [...(message ?? "").matchAll(/\]\((\d{1,9})\)/g)].map(([, id]) => Number(id));
  const firstId = Math.max(-1, ...linked) + 1;
  return related.map((location, index) => ({ id: firstId + index, ...location }));
}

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
    ...(related.length > 0 && {
      relatedLocations: withIds(
        related.map((location) => writeLocation(location, { region: regionOf(location) })),
        finding.message,
      ),
    }),
  };
}

const writeLocation = ({ path, message }: Pick<Location, "path" | "message">, regions: object) => ({
  ...(path !== null && { physicalLocation: { artifactLocation: artifactAt(path), ...regions } }),
  ...(message && { message: writeMessage(message) }),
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
