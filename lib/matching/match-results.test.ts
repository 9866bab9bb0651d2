import fc from "fast-check";
import { expect, test } from "vitest";
import { matchResults } from "./match-results";
import { traitsOf } from "./traits";

function result(line, { fingerprint = null, othersKey = null, toolFingerprints = null, ...fields } = {}) {
  const alert = {
    path: "a.c",
    kind: "leak",
    variable: null,
    message: "It leaks.",
    snippet: "open();\n",
    graphs: [],
  };
  const keys = { fingerprint, othersKey, quoteKey: null, toolFingerprints };
  return traitsOf({ alert: { ...alert, flaggedLine: line, ...fields }, ...keys });
}

/** For each later result, the index of the earlier one that it is. In a list, if votes would wait to be confirmed. */
function pairs(earlier, later) {
  const matches = matchResults(earlier, later);
  return later.map((next) => {
    const index = earlier.indexOf(matches.get(next)?.earlier);
    return matches.get(next)?.isSure === false ? [index] : index;
  });
}

const bare = { snippet: null };

const hashed = (line, partialFingerprints) =>
  result(line, {
    ...bare,
    fingerprint: JSON.stringify(partialFingerprints),
    toolFingerprints: { partialFingerprints },
  });

/** Results on one line. Each use is the line of its other location, and with source `LINE=CODE`. */
const twins = (line, uses) =>
  uses.split(" ").map((use) => {
    const [usedAt, othersKey] = use.split("=");
    const locations = [line, Number(usedAt)].map((line) => ({ path: "a.c", line, column: 5 }));
    return result(line, { locations, othersKey, ...(!othersKey && bare) });
  });

test.each([
  ["twins are listed in another order", twins(1, "2 3 4"), twins(1, "4 2 3"), [2, 0, 1]],
  ["twins move, and one is fixed", twins(1, "2 3 4"), twins(11, "13 14"), [1, 2]],
  ["a twin is fixed, and another is new", twins(1, "2 3"), twins(1, "3 9"), [1, -1]],
  ["a line is added before the twins' uses", twins(1, "2 3 4"), twins(1, "3 4 5"), [0, 1, 2]],
  ["a twin's line is removed", twins(1, "2=a 3=b 4=c"), twins(1, "2=b 3=c"), [1, 2]],
  ["a twin's line is replaced", twins(1, "2=a 3=b"), twins(1, "2=z 3=b"), [-1, 1]],
  ["twins get their source", twins(1, "2 3"), twins(1, "3=b 2=a"), [1, 0]],
  ["twins were stored with no locations", [result(1), result(1)], twins(1, "2=a 3=b"), [0, 1]],
  ["the other location of a lone result changes", twins(1, "2=a"), twins(1, "7=z"), [0]],
  [
    "look-alikes that moved onto each other's lines keep their order",
    [result(10), result(20)],
    [result(20), result(30)],
    [0, 1],
  ],
  [
    "a look-alike that was fixed takes nothing with it",
    [result(10), result(20), result(35), result(47)],
    [result(9), result(34), result(46)],
    [0, 2, 3],
  ],
  ["a new look-alike is new", [result(50)], [result(10), result(50)], [-1, 0]],
  ["of two look-alikes that have moved, neither is known", [result(50)], [result(10), result(52)], [-1, -1]],
  ["a lone result with no code is not followed far", [result(6, bare)], [result(400, bare)], [-1]],
  [
    "an address or a count may change",
    [result(1, { message: "8 bytes at 0x1a40" })],
    [result(1, { message: "16 bytes at 0x9f10" })],
    [0],
  ],
  [
    "one of two fingerprints is enough",
    [hashed(30, { code: "f00d1", place: "row30" })],
    [hashed(300, { code: "f00d1", place: "row300" })],
    [0],
  ],
  [
    "but not an old version of one",
    [hashed(30, { "id/v1": "f00d1", "id/v2": "beef1" })],
    [hashed(300, { "id/v1": "f00d1", "id/v2": "beef2" })],
    [-1],
  ],
  [
    "a line number in the message moves too",
    [result(1, { message: "at line 1" })],
    [result(90, { message: "at line 90" })],
    [0],
  ],
  [
    "code outranks a fingerprint that counts results",
    [result(10, { fingerprint: "1" })],
    [result(5, { snippet: "x", fingerprint: "1" }), result(15, { fingerprint: "2" })],
    [-1, 0],
  ],
  [
    "fingerprints tell apart results with no code",
    [result(10, { ...bare, fingerprint: "a" }), result(20, { ...bare, fingerprint: "b" })],
    [result(10, { ...bare, fingerprint: "b" })],
    [1],
  ],
  ["a renamed file keeps its result", [result(10)], [result(10, { path: "b.c" })], [0]],
  ["an edit nearby may be the same result", [result(10)], [result(12, { snippet: "open(2);" })], [[0]]],
  ["other code far away is not", [result(10)], [result(200, { snippet: "open(2);" })], [-1]],
  [
    "nor is another fingerprint far away",
    [result(10, { ...bare, fingerprint: "a" })],
    [result(200, { ...bare, fingerprint: "b" })],
    [-1],
  ],
  [
    "nor another message in the same place",
    [result(1, { message: "libc 2.1" })],
    [result(1, { message: "libc 2.2" })],
    [-1],
  ],
  ["nor another rule", [result(1)], [result(1, { kind: "race" })], [-1]],
])("%s", (_, earlier, later, expected) => {
  expect(pairs(earlier, later)).toEqual(expected);
});

const results = fc.array(
  fc.record({
    line: fc.integer({ min: 1, max: 60 }),
    path: fc.constantFrom("a.c", "b.c"),
    snippet: fc.constantFrom(null, "x", "y"),
    fingerprint: fc.constantFrom(null, "1", "2"),
  }),
  { maxLength: 12 },
);
const build = (list, shift = 0) => list.map(({ line, ...fields }) => result(line + shift, fields));

test("if all lines move a little, each result is matched with itself", () => {
  fc.assert(
    fc.property(results, fc.nat(50), (list, shift) => {
      expect(pairs(build(list), build(list, shift))).toEqual(list.map((_, index) => index));
    }),
    { seed: 1 },
  );
});

test("no earlier result is matched twice", () => {
  fc.assert(
    fc.property(results, results, (earlier, later) => {
      const matched = pairs(build(earlier), build(later))
        .flat()
        .filter((index) => index >= 0);
      expect(new Set(matched).size).toBe(matched.length);
    }),
    { seed: 2 },
  );
});
