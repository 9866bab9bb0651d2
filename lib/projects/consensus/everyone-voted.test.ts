import { expect, test } from "vitest";
import { hasEveryoneVoted } from "./everyone-voted";

test.each([
  ["all members voted", [1, 2], [2, 1], true],
  ["an outsider voted too", [1, 2], [1, 2, 3], true],
  ["an outsider voted in a member's place", [1, 2], [1, 3], false],
  ["there are no members to wait for", [], [1], false],
])("when %s", (_, members, voters, expected) => {
  expect(hasEveryoneVoted(members, voters)).toBe(expected);
});
