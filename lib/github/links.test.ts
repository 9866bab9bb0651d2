import { expect, test } from "vitest";
import { codeUrl } from "./links";

const PLACE = { repository: "example/depot", commit: "5f3c9a1", path: "a b/c.go", startLine: 3, endLine: 5 };

test("a link leads to the lines at their commit", () => {
  expect(codeUrl(PLACE)).toMatch(/\/example\/depot\/blob\/5f3c9a1\/a%20b\/c\.go#L3-L5$/);
});

test.each([{ repository: null }, { commit: null }, { path: null }, { isUncommitted: true }])(
  "with %j, GitHub cannot show the code, and there is no link",
  (fields) => {
    expect(codeUrl({ ...PLACE, ...fields })).toBeNull();
  },
);
