import { expect, test } from "vitest";
import { parseEvidence } from "./evidence";

const endsOf = (...paths) =>
  parseEvidence(["The following paths through the callgraph could lead to a goroutine:", ...paths])[0].ends;

test("a graph lists its ends only if a path ends where another goes on", () => {
  expect(endsOf("(keep, 1) -> (Run, 1)", "(keep, 1) -> (Watch, 3)")).toBeUndefined();
  expect(endsOf("(keep, 1) -> (Run, 1)", "(keep, 1) -> (Run, 1) -> (Watch, 3)")).toEqual([1, 2]);
});
