import { connection } from "@/lib/db/engine/connection";
import { insertProject } from "@/lib/db/projects/projects";
import { PARSER_VERSION } from "@/lib/formats/vetbot/parse-body";
import { SLUG } from "./site";

const REVIEWERS = 1_000;

/**
 * One finding in ten is unreviewed, and one in ten has a single vote. The others have six or seven, four in five of
 * them right, which makes a million votes on 180,000 findings. The statuses are left to be recomputed.
 */
export async function fillProject(findings: number): Promise<number> {
  const { id } = await insertProject({ slug: SLUG, isPublic: true });
  const numbers = `generate_series(1, ${findings}) n`;
  const findingId = "left(md5(n::text), 16)";
  await connection().pool.query(`
    -- Foreign keys are not checked, which halves the time.
    SET LOCAL session_replication_role = replica;
    INSERT INTO "Reviewer" (name, "localName") SELECT 'voter-' || n, 'voter-' || n FROM generate_series(1, ${REVIEWERS}) n;
    INSERT INTO "Participant" ("projectId", "reviewerId") SELECT ${id}, id FROM "Reviewer";
    INSERT INTO "Finding" (id, "projectId", "sourceKey", number, admission, tool, repository, path, "startLine", message,
      variable, kind, snippet, graphs, "lineCount", "isTest", "isVendored", revision, "parserVersion", "textKey",
      "reportKey", "codeKey", "copyKey", "voteVersion")
    SELECT ${findingId}, ${id}, 'issue#' || n, n, 'accepted', 'VetBot', 'example/repository-' || n % 3000, 'loop.go', 1,
      'reference to v is reassigned at line 2', 'v', 'kind-' || n % 6,
      'for _, v := range all' || n / 2 || E' {\\n' || repeat(E'\\tkept = append(kept, &v)\\n', 20) || E'}\\n',
      '[]', 22, false, false, 1, ${PARSER_VERSION}, '', n, '', left(md5((n / 2)::text), 22), (n % 10 > 0)::int
    FROM ${numbers};
    INSERT INTO "Vote" ("findingId", "reviewerId", "projectId", verdict, "firstVerdict", origin, "changedAt", "firstAt",
      "firstWasBlind")
    SELECT ${findingId}, 1 + (n / 10 + k * 131 + n % 10 * 37) % ${REVIEWERS}, ${id}, verdict, verdict, 'here', at, at, true
    FROM ${numbers},
      generate_series(1, CASE n % 10 WHEN 0 THEN 0 WHEN 1 THEN 1 ELSE 6 + (n % 11 > 1)::int END) k,
      LATERAL (
        SELECT CASE WHEN (n % 4 = 0) = (hashint4(n * 8 + k) % 5 <> 0) THEN 'bug' ELSE 'mitigated' END::"Verdict" AS verdict,
          now() - (n % 400) * interval '1 day' AS at) vote;
    ANALYZE`);
  return id;
}
