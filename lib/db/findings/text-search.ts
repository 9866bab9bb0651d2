// What the search box finds: whatever a row of the list shows, and the code.
import { join, type Sql, sql } from "@/lib/db/engine/sql";

function patternOf(text: string, after = "%"): Sql {
  const pattern = `%${text.replace(/[\\%_]/g, "\\$&")}${after}`;
  // Folding only ASCII letters is several times faster, and enough for a search that has no others.
  return /^[ -~]*$/.test(text) ? sql`${pattern}::text COLLATE "C"` : sql`${pattern}::text`;
}

/** The locations are parsed only where their text has the path. */
const hasLocation = (path: string, condition: Sql) => sql`
  CASE WHEN f.locations ILIKE ${patternOf(JSON.stringify(path).slice(1, -1))} THEN EXISTS (
    SELECT FROM json_to_recordset(f.locations::json) AS place (path text, line int) WHERE ${condition}) END`;

/** A file's name must be whole, so that `broker.go:183` does not find `pawnbroker.go`. */
function isAt(path: string, line: number): Sql {
  const isFile = (column: Sql) =>
    sql`'/' || ${column} ILIKE ${patternOf(`/${path.replace(/^\.?\//, "")}`, "")}`;
  const first = sql`coalesce(f."flaggedLine", f."startLine")`;
  return sql`${line} BETWEEN ${first} AND coalesce(f."flaggedEndLine", ${first}) AND ${isFile(sql`f.path`)}
    OR ${hasLocation(path, sql`place.line = ${line} AND ${isFile(sql`place.path`)}`)}`;
}

export function matchesSearch(text: string): Sql {
  const [, sign, number] = /^(#?)(\d{1,9})$/.exec(text) ?? [];
  if (sign) return sql`f.number = ${Number(number)}`;
  const [, path, line] = /^(.+?):(\d{1,9})(?::\d+)?$/.exec(text) ?? [];
  const pattern = patternOf(text);
  const names = sql`concat_ws(' ', f.tool, f.kind, f.repository, array_to_string(f.cwes, ' '))`;
  const ways = [
    ...(number ? [sql`f.number = ${Number(number)}`] : []),
    ...(path ? [isAt(path, Number(line))] : []),
    ...[sql`f.path`, names, sql`f.message`, sql`f.snippet`].map((column) => sql`${column} ILIKE ${pattern}`),
    hasLocation(text, sql`place.path ILIKE ${pattern}`),
  ];
  return sql`(${join(ways, " OR ")})`;
}
