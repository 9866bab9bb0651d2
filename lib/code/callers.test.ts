import { expect, test } from "vitest";
import { CODE_SAMPLES } from "@/test/code-samples";
import { markedCode } from "@/test/marked-code";
import { findCallers } from "./callers";
import { readCode } from "./read-code";
import { findUses } from "./uses";

const lineOf = ({ path, line }) => `${path}:${line}`;

test.each(Object.keys(CODE_SAMPLES))(
  "each marked name is among its definition's uses in %s, and each call among its callers",
  async (language) => {
    const { base, files, names, definitions } = markedCode(CODE_SAMPLES[language]);
    const missing = [];
    for (const name of names.filter(({ label }) => label)) {
      const definition = definitions.find(({ label }) => label === name.label);
      const isAt =
        (mark) =>
        ({ line, end }) =>
          line === mark.line && end === mark.column;
      const tokenAt = async (mark) =>
        (await readCode(mark.path, files.get(mark.path))).names.find(isAt(mark));
      const [token, defined] = [await tokenAt(name), await tokenAt(definition)];
      const { uses } = await findUses(base, definition, 50);
      if (token?.text === defined.text && !uses.some((use) => use.path === name.path && isAt(name)(use)))
        missing.push(["use", name]);
      const { calls } = await findCallers(base, definition, 50);
      const isOnlyFunction =
        definitions.filter((other) => lineOf(other) === lineOf(definition))[0] === definition;
      if ((token?.isCall ?? true) && isOnlyFunction && !calls.some((call) => lineOf(call) === lineOf(name)))
        missing.push(["call", name]);
    }
    expect(missing).toEqual([]);
  },
);

const SHAPES = {
  "a.py": `
class Base:
    def draw_all(self): pass
class Dot(Base):
    def draw_all«dot»(self): pass
class Line:
    def draw_all(self): pass
def run(base: Base, line: Line, dot: Dot):
    base.draw_all(), line.draw_all()  # dot.draw_all()
    return lambda: dot.draw_all("draw_all")`,
  "b.py": "from a import Dot\nDot().draw_all()",
};

test("sure callers come first, a call through a base is a guess, and another type's is left out", async () => {
  const { base, definitions } = markedCode(SHAPES);
  const { calls, isComplete } = await findCallers(base, definitions[0], 10);
  expect(calls.map((call) => [lineOf(call), call.isGuess, call.within?.name])).toEqual([
    ["a.py:10", false, "run"],
    ["b.py:2", false, undefined],
    ["a.py:9", true, "run"],
  ]);
  expect(isComplete).toBe(true);
  expect(await findCallers(base, definitions[0], 1)).toMatchObject({
    calls: [{ line: 10 }],
    isComplete: false,
  });
});

test("uses leave out comments, strings and other types' members", async () => {
  const { base, definitions } = markedCode(SHAPES);
  expect((await findUses(base, definitions[0], 10)).uses.map(lineOf)).toEqual([
    "a.py:5",
    "a.py:10",
    "b.py:2",
  ]);
  expect((await findUses(base, definitions[0], 2)).isComplete).toBe(false);
});
