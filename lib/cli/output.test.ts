import { expect, test } from "vitest";
import { plainLine } from "./output";

test.each([
  ["src/é.cpp:3 std::move", "src/é.cpp:3 std::move"],
  ["a.py\n\u001b[2J\u202e", "a.py  [2J "],
  ["\n::stop-commands::a.py", ": :stop-commands::a.py"],
  ["a.py ##[error]b ##vso[task]", "a.py ## [error]b ## vso[task]"],
])("%j steers neither a terminal nor a CI runner", (line, plain) => {
  expect(plainLine(line)).toBe(plain);
});
