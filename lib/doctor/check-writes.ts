// A write may happen although its answer is lost, so what to remove is always read from GitHub afterwards.
import { randomBytes } from "node:crypto";
import type { Github } from "@/lib/github/client";
import {
  addLabels,
  deleteLabel,
  ensureLabel,
  fetchIssueState,
  findLabel,
  removeLabels,
} from "@/lib/github/issue-state";
import { fetchOwnReactions } from "@/lib/github/issues";
import { addReaction, removeReaction } from "@/lib/github/reactions";
import { type Check, failed, tryGithub, warning } from "./check";

type Address = { tracker: string; number: number };

const EYES = "EYES";
const TRY_AGAIN = "Run this again in a minute.";

export async function* checkWrites(github: Github, address: Address): AsyncGenerator<Check> {
  let before: Awaited<ReturnType<typeof fetchOwnReactions>> | undefined;
  yield await tryGithub(`Finding issue #${address.number}`, async () => {
    before = await fetchOwnReactions(github, address);
    return undefined;
  });
  if (!before) return;
  const obstacle = before.isLocked
    ? "The issue is locked."
    : before.contents.includes(EYES) && "The token's account has 👀 there already, and it was left alone.";
  if (obstacle) yield warning("Adding 👀", obstacle, "To try a reaction, choose another issue.");
  else yield* checkReaction(github, address, before.issueId);
  yield* checkLabel(github, address, before.issueId);
}

async function* checkReaction(github: Github, address: Address, issueId: string): AsyncGenerator<Check> {
  const isThere = async () => (await fetchOwnReactions(github, address)).contents.includes(EYES);
  const added = await tryGithub("Adding 👀", async () => {
    await addReaction(github, issueId, EYES);
    return (await isThere())
      ? undefined
      : failed("Adding 👀", "GitHub took it, but does not show it.", TRY_AGAIN);
  });
  const removed = await tryGithub("Removing 👀", async () => {
    if (!(await isThere())) return "None is there.";
    await removeReaction(github, issueId, EYES);
  });
  yield added;
  yield leftOver(removed, `Remove 👀 from #${address.number} by hand.`);
}

async function* checkLabel(github: Github, address: Address, issueId: string): AsyncGenerator<Check> {
  // A name that nobody else has, so that the label is surely this run's to delete.
  const label = `vetboard-doctor-${randomBytes(3).toString("hex")}`;
  const name = "Adding and removing a label";
  const used = await tryGithub(name, async () => {
    const id = await ensureLabel(github, address.tracker, label);
    await addLabels(github, issueId, [id]);
    if (!(await fetchIssueState(github, address)).labelIds.has(label))
      return failed(
        name,
        "GitHub took it, but does not show it.",
        "Give the token's account write access to the tracker.",
      );
    await removeLabels(github, issueId, [id]);
  });
  const deleted = await tryGithub(`Deleting the label ${label}`, async () => {
    const { labelId } = await findLabel(github, address.tracker, label);
    if (!labelId) return "None is there.";
    await deleteLabel(github, labelId);
  });
  yield used;
  yield leftOver(deleted, `Delete the label ${label} by hand.`);
}

const leftOver = (check: Check, byHand: string): Check =>
  check.outcome === "failed" ? { ...check, remedy: `${byHand} ${check.remedy}` } : check;
