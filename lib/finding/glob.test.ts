import fc from "fast-check";
import { expect, test } from "vitest";
import { globPattern } from "./glob";

const matches = (glob, path) => new RegExp(globPattern(glob), "s").test(path);

test.each([
  ["tests/**", ["tests/a.py", "tests/deep/b.py"], ["src/tests/a.py", "tests2/a.py"]],
  ["tests/*", ["tests/a.py"], ["tests/deep/b.py"]],
  ["*.go", ["a.go", ".go"], ["x/a.go", "ago", "a.gox"]],
  ["**/*_test.go", ["a_test.go", "x/y/a_test.go"], ["a_test.go/b.c"]],
  ["src/**/gen/*.c", ["src/gen/a.c", "src/x/y/gen/a.c"], ["src/xgen/a.c"]],
  ["**/*.{c,h}", ["a.c", "x/a.h"], ["a.cc"]],
  ["{lib,app}/**", ["lib/a", "app/b/c"], ["bin/a"]],
  ["a?.py", ["ab.py"], ["a.py", "a/.py"]],
  ["./tests", ["tests", "tests/a.py"], ["tests.py"]],
  ["tests/", ["tests/a/b.py"], ["tests"]],
  ["**/vendor", ["vendor/a.go", "x/vendor/y/a.go"], ["vendored/a.go"]],
  ["app/[id]/(a)+$.ts", ["app/[id]/(a)+$.ts"], ["app/i/a.ts"]],
])("%s", (glob, matched, others) => {
  expect([...matched, ...others].filter((path) => matches(glob, path))).toEqual(matched);
});

test("any text is a valid glob, and one with no wildcard names itself", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab/.*?{},[]()\\^$|+-é"), minLength: 1 });
  fc.assert(
    fc.property(text, (glob) => {
      const isMatch = matches(glob, glob);
      if (!/[*?{]|^\.\//.test(glob)) expect(isMatch).toBe(true);
    }),
    { seed: 17, numRuns: 2_000 },
  );
});
