import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ownerCaller } from "@/lib/accounts/owner";
import { exportFindings } from "@/lib/report/export-findings";
import { castVote } from "@/lib/review/cast-vote";
import { getFinding } from "@/lib/review/list-findings";
import { undoChoice } from "@/lib/review/undo-choice";
import { viewFinding } from "@/lib/review/view-finding";
import { viewQuestion } from "@/lib/review/view-question";
import { depotReport, resultsOf } from "@/test/audits";
import { importLog } from "@/test/runs";
import { findingsOf, makeProject } from "@/test/site";
import { changeRules } from "./change-project";
import { changeGuidelines, changeTags, changeWording, viewGuidelines } from "./change-question";

test("a project's own names reach its question and its exports, and the API's values stay", async () => {
  const { slug, ids, owner } = await makeProject();
  await changeWording(owner, slug, {
    mitigatedName: " False  positive ",
    bug: "It is exploitable.",
    bugName: "",
  });
  expect((await viewQuestion(owner, ids[0])).verdicts).toMatchObject({
    bug: { name: "Bug", meaning: "It is exploitable." },
    mitigated: { name: "False positive", meaning: "It looks risky, but cannot misbehave." },
  });
  await castVote(owner, ids[0], { verdict: "mitigated" });
  expect((await getFinding(owner, ids[0])).consensus.verdict).toBe("mitigated");
  expect(await text((await exportFindings(owner, slug, { format: "sarif" })).text)).toContain(
    '"False positive: It looks',
  );
  await expect(changeWording(owner, slug, { desirableName: "bug" })).rejects.toThrow(/name of its own/);
});

test("the crowd settles the third verdict only where the project lets it", async () => {
  const { slug, ids, owner, member } = await makeProject({ isPublic: true });
  for (const name of ["first", "second"])
    await castVote(await member(name), ids[0], { verdict: "desirable" });
  const statusUnder = async (rules) => {
    await changeRules(owner, slug, { threshold: "0.9", agreeingVotes: "2", ...rules });
    return (await findingsOf(slug))[0].status;
  };
  expect([
    await statusUnder({ crowdSettlesDesirable: "true" }),
    await statusUnder({ crowdSettlesDesirable: "false" }),
  ]).toEqual(["crowd", "contested"]);
});

test("votes carry the project's tags, which an undo restores and the report counts", async () => {
  const { slug, ids, owner, member } = await makeProject();
  await changeTags(owner, slug, { tags: "sanitized  upstream\r\n\r\nUnreachable, unreachable" });
  const voter = await member("voter");
  const tagged = { verdict: "mitigated", tags: ["UNREACHABLE", "sanitized upstream", "unreachable"] };
  expect((await castVote(voter, ids[0], tagged)).tags).toEqual(["sanitized upstream", "unreachable"]);
  await castVote(voter, ids[0], { verdict: "mitigated" }, "slip");
  await undoChoice(voter, ids[0], { key: "slip", cannotTell: false });
  await castVote(owner, ids[0], { verdict: "bug", tags: ["unreachable"] });
  const unknown = { verdict: "bug", tags: ["other"] };
  const program = { ...voter, scope: { projectId: null, role: "reviewer" } };
  await expect(castVote(program, ids[1], unknown)).rejects.toThrow(/Its tags are: sanitized/);
  expect(await castVote(voter, ids[1], unknown)).toMatchObject({ verdict: "bug", tags: [] });

  await changeTags(owner, slug, { tags: "" });
  expect((await depotReport()).tags).toEqual([
    { tag: "unreachable", findings: 1, verdicts: { bug: 1, mitigated: 1, desirable: 0 } },
    { tag: "sanitized upstream", findings: 1, verdicts: { bug: 0, mitigated: 1, desirable: 0 } },
  ]);
  for (const tags of ["x".repeat(41), [..."abcdefghijklm"].join("\n")])
    await expect(changeTags(owner, slug, { tags })).rejects.toMatchObject({ code: "invalid_input" });
});

test("a finding shows its rule's guidelines and the project's, as safe HTML", async () => {
  await importLog([...resultsOf("leak", 1), ...resultsOf("race", 1)]);
  const [owner, [leak, race]] = [await ownerCaller(), await findingsOf("depot")];
  await changeGuidelines(owner, "depot", { markdown: "Read **every** caller.<script>x</script>" });
  await changeGuidelines(owner, "depot", {
    tool: "LINTER",
    kind: "leak",
    markdown: "A `with` block closes it.",
  });
  const shownOn = async ({ id }) => (await viewFinding(owner, id)).guidelines.map(({ html }) => html);
  expect(await shownOn(leak)).toEqual([
    expect.stringContaining("<code>with</code>"),
    expect.stringContaining("<strong>every"),
  ]);
  expect(await shownOn(race)).toEqual([expect.not.stringContaining("<script")]);
  expect((await viewGuidelines(owner, "depot")).rules).toMatchObject([
    { markdown: "A `with` block closes it." },
    { markdown: "" },
  ]);

  await changeGuidelines(owner, "depot", { markdown: " \r\n" });
  expect(await shownOn(race)).toEqual([]);
  for (const input of [{ kind: "leak", markdown: "x" }, { markdown: "x".repeat(20_001) }])
    await expect(changeGuidelines(owner, "depot", input)).rejects.toMatchObject({ code: "invalid_input" });
});

test("guidelines do not replace a text that their writer has not seen", async () => {
  const { slug, owner } = await makeProject();
  const { version } = await viewGuidelines(owner, slug);
  for (const _ of ["sent", "sent again"]) await changeGuidelines(owner, slug, { markdown: "First", version });
  await expect(changeGuidelines(owner, slug, { markdown: "Second", version })).rejects.toThrow(
    "Someone else",
  );
  expect((await viewGuidelines(owner, slug)).markdown).toBe("First");
});
