import fc from "fast-check";
import { expect, test } from "vitest";
import { splitLine } from "./segments";

test("a line is cut at its colours and its marks, and never within a name", () => {
  const tokens = [
    [3, "keyword"],
    [4, "plain"],
    [8, "function"],
    [10, "keyword"],
    [12, "plain"],
  ];
  const marks = {
    tokens,
    uses: [{ start: 9, end: 11 }],
    names: [[4, 8, 1]],
    underlined: [{ start: 6, end: 9 }],
  };
  const { indent, segments } = splitLine("\tgo keep(&v)", marks);
  const textsWith = (mark) => segments.filter((segment) => segment[mark]).map(({ text }) => text);
  expect([indent, ...textsWith("text")]).toEqual(["\t", "go", " ", "keep", "(", "&v", ")"]);
  expect([textsWith("use"), textsWith("name"), textsWith("isUnderlined")]).toEqual([
    ["&v"],
    ["keep"],
    ["keep", "("],
  ]);
  expect(segments.find((segment) => segment.name).kind).toBe("function");
});

test("no marks, however wrong, change the text", () => {
  const spans = fc.array(fc.record({ start: fc.nat(30), end: fc.nat(30) }));
  const tokens = fc.array(fc.tuple(fc.nat(30), fc.constant("plain")));
  const names = fc.array(fc.tuple(fc.nat(30), fc.nat(30)));
  const marks = fc.record({ tokens, names, uses: spans, underlined: spans });
  const keepsText = fc.property(fc.string(), marks, (line, given) => {
    const { indent, segments } = splitLine(line, given);
    expect(indent + segments.map(({ text }) => text).join("")).toBe(line);
  });
  fc.assert(keepsText, { seed: 4 });
});
