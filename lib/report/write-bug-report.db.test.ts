import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { db } from "@/lib/db/engine/client";
import { updateProject } from "@/lib/db/projects/projects";
import { castVote } from "@/lib/review/cast-vote";
import { resultsOf } from "@/test/audits";
import { COMMIT, loopOf, restIssue, restIssues } from "@/test/issues";
import { importLog } from "@/test/runs";
import { makeProject } from "@/test/site";
import { bugReportMarkdown } from "./bug-report-markdown";
import { writeBugReport } from "./write-bug-report";

test("a repository's report holds its confirmed bugs, with their reasons and without names", async () => {
  const { slug, ids, owner, member } = await makeProject({
    issues: [...restIssues(4), restIssue(5, { finding: { repository: "example/other" } })],
    isPublic: true,
  });
  const expert = await member("expert-1", "expert");
  await castVote(expert, ids[0], { verdict: "bug", reason: "Kept in the slice.", line: 11 });
  await castVote(expert, ids[1], { verdict: "bug" });
  await castVote(expert, ids[2], { verdict: "mitigated" });
  await castVote(await member("voter"), ids[3], { verdict: "bug" });
  await castVote(expert, ids[4], { verdict: "bug" });

  const { fileName, text } = await writeBugReport(owner, slug, { repository: "Example/Depot" });
  expect(fileName).toBe("example-depot-bugs.md");
  expect(text).toContain("# 2 confirmed bugs in `example/depot`");
  expect(text).toContain(`(<https://github.com/example/depot/blob/${COMMIT}/stock/crates.go#L10-L12>)`);
  expect(text).toContain("A reviewer says of line 11: `Kept in the slice.`");
  expect(text).toContain("An automatic reading says");
  expect(text).not.toMatch(/shelf[345]|expert-1/);

  const refused = (caller, input) => writeBugReport(caller, slug, input).catch(({ code }) => code);
  expect(await refused(expert, { repository: "example/depot" })).toBe("forbidden");
  expect(await refused(owner, { repository: "example/absent" })).toBe("not_found");
  expect(await refused(owner, {})).toBe("invalid_input");
});

test("it gives the true count of votes, the rule and the flagged line, and copies once", async () => {
  const copy = restIssue(2, { finding: { code: loopOf(1), path: "copy.go" } });
  const { project, slug, ids, owner, member } = await makeProject({
    issues: [restIssue(1), copy],
    isPublic: true,
  });
  await updateProject(project.id, { agreeingVotes: 3 });
  for (const [index, verdict] of ["mitigated", "mitigated", "bug", "bug", "bug"].entries())
    for (const id of ids) await castVote(await member(`voter-${index}`), id, { verdict });
  const { text } = await writeBugReport(owner, slug, { repository: "example/depot" });
  expect(text).toContain("# 1 confirmed bug in");
  expect(text).toContain("- Rule: `VetBot reassigned`");
  expect(text).toContain("- Flagged line: 11, `shelf1 = append(shelf1, &crate)`");
  expect(text).toContain("- Copies, also confirmed: `stock/crates.go:11`");
  expect(text.match(/- Confirmed by: .*? votes/g)).toEqual(["- Confirmed by: 3 of 5 votes"]);
});

test("it lists every bug, however many", async () => {
  await importLog(resultsOf("leak", 230), {
    run: { rules: [{ id: "leak", shortDescription: { text: "Leaked handle" } }] },
  });
  await db().finding.updateMany({ data: { status: "expert", verdict: "bug" } });
  const { text } = await writeBugReport(await ownerCaller(), "depot", { repository: "none" });
  expect(text.match(/^- Rule: `Linter leak`, `Leaked handle`$/gm)).toHaveLength(230);
  expect(text).toContain("## 230. `leak.py:230`");
});

test("hostile text stays inside code spans and fences", () => {
  const hostile = "`` @team\n\n# [x](y) <img src=x>\r```\n@team `";
  const bug = {
    ...Object.fromEntries(
      ["path", "commit", "message", "tool", "kind", "ruleTitle"].map((name) => [name, hostile]),
    ),
    flaggedLine: 1,
    quote: { code: hostile, firstLine: 1 },
    crowd: null,
    why: { reason: hostile, line: null, isReading: false },
  };
  const text = bugReportMarkdown(hostile, [[bug, { ...bug, flaggedLine: 2 }]], {
    bug: { name: hostile, meaning: hostile },
  });
  const outsideCode = text
    .replace(/^(`{3,})\w*\n[\s\S]*?\n\1$/gm, "")
    .replace(/(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)/g, "");
  expect(text.match(/@team/g)).toHaveLength(25);
  expect(outsideCode).not.toMatch(/[@<[`]/);
});
