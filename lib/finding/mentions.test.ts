import { expect, test } from "vitest";
import { completeMention, mentionedIn } from "./mentions";

const NAMES = ["Ann", "Ann Lee", "ann-marie", "Zoë", "j.doe"];

test.each([
  ["@ann, look", ["Ann"]],
  ["Ask @ANN LEE.", ["Ann Lee"]],
  ["@Ann Leeds is a town", ["Ann"]],
  ["@ann-marie and (@j.doe) and @ann-marie", ["ann-marie", "j.doe"]],
  ["@ann's vote", ["Ann"]],
  ["@Zoe\u0308", ["Zoë"]],
  ["@anna @ann.b @ann_ bob@ann node_modules/@ann ann", []],
])("%s mentions %j", (text, names) => {
  const people = NAMES.map((name) => ({ name }));
  expect(mentionedIn(text, people).map(({ name }) => name)).toEqual(names);
});

test("only a mention that is being typed is completed", () => {
  expect(completeMention("Hi @ann", NAMES)).toEqual({ start: 4, names: ["Ann", "Ann Lee", "ann-marie"] });
  for (const text of ["", "ann", "me@a", "@Ann, hi"]) expect(completeMention(text, NAMES).names).toEqual([]);
});
