import path from "node:path/posix";
import { inBatches } from "@/lib/collections";
import type { Project } from "@/lib/db/projects/projects";
import { findGoFindings, updateFindings } from "@/lib/db/runs/results";
import { findStoredGoMods } from "@/lib/db/source/source-files";
import { encodeLineCoverage } from "@/lib/finding/coverage";
import { goModsAbove } from "@/lib/finding/language";
import { matchImportPaths } from "@/lib/formats/coverage/match-files";
import {
  type Block,
  blocksIn,
  coverageOf,
  type Profile,
  profileTotals,
} from "@/lib/formats/coverage/profile";
import { parseGoMod } from "@/lib/go/go-mod";
import { applyRules } from "@/lib/projects/standing-rules/apply-rules";
import { checkoutOf } from "@/lib/review/source/checkout";
import { ADVICE } from "./advice";
import { addNote, type ImportSummary } from "./summary";

const BATCH = 500;
const MOST_LINES = 5_000;

type Finding = Awaited<ReturnType<typeof findGoFindings>>[number];
type Origin = { repository?: string; commit?: string };

/** Marks the lines of the findings in the profile's files. Findings that are imported later need the profile again. */
export async function applyCoverage(
  project: Project,
  profile: Profile,
  origin: Origin,
  summary: ImportSummary,
): Promise<void> {
  const { id: projectId, slug } = project;
  summary.coverage = profileTotals(profile);
  const moduleOf = await moduleFinder(projectId);
  const files = (await findGoFindings(projectId, origin.repository)).map((finding) => ({
    finding,
    repository: finding.repository,
    path: finding.path ?? "",
    module: moduleOf(finding),
  }));
  const matches = [...matchImportPaths(files, [...profile.keys()], origin.repository)];
  const isAtCommit = ({ commit }: Finding) =>
    Boolean(
      origin.commit && commit && (commit.startsWith(origin.commit) || origin.commit.startsWith(commit)),
    );
  const rows = matches
    .filter(([{ finding }]) => !origin.commit || finding.commit === null || isAtCommit(finding))
    .map(([{ finding }, importPath]) => ({
      id: finding.id,
      ...coverageColumns(finding, [...(profile.get(importPath)?.values() ?? [])]),
      coverageIsAssumed: !isAtCommit(finding) || finding.isUncommitted,
    }));
  for (const batch of inBatches(rows, BATCH)) await updateFindings(projectId, batch);
  await applyRules(project);

  if (rows.length > 0) {
    const assumed = origin.commit ? "" : ` It is assumed to be of their commit: ${ADVICE.nameCommit.command}`;
    addNote(summary, `The coverage profile matches ${rows.length} finding(s).${assumed}`);
  } else {
    const advice =
      matches.length > 0
        ? `The ${matches.length} in its files are at another commit.`
        : `Import the findings first, and ${ADVICE.nameRepository.command} its import paths do not name their repository.`;
    addNote(summary, `The coverage profile matches no finding in “${slug}”. ${advice}`);
  }
}

function coverageColumns({ startLine, endLine, flaggedLine, flaggedEndLine }: Finding, ofFile: Block[]) {
  const first = startLine ?? 0;
  const last = Math.min(endLine ?? first, first + MOST_LINES);
  const blocks = blocksIn(ofFile, first, last);
  const lines = Array.from({ length: last - first + 1 }, (_, index) =>
    coverageOf(blocksIn(blocks, first + index, first + index)),
  );
  const flagged = flaggedLine && flaggedEndLine ? blocksIn(blocks, flaggedLine, flaggedEndLine) : blocks;
  return { coverage: coverageOf(flagged), coverageLines: encodeLineCoverage(lines) };
}

async function moduleFinder(projectId: number) {
  const keyOf = (...parts: string[]) => parts.join("\0");
  const goMods = await findStoredGoMods(projectId);
  const names = new Map(
    goMods.map((file) => [
      keyOf(file.repository, file.commit, file.path),
      parseGoMod(file.text ?? "").module,
    ]),
  );
  return (finding: Finding) => {
    const checkout = checkoutOf(finding);
    for (const goMod of goModsAbove(finding.path ?? "")) {
      const name = checkout && names.get(keyOf(checkout.repository, checkout.commit, goMod));
      if (name) return { root: path.dirname(goMod), name };
    }
    return null;
  };
}
