import { expect, test } from "vitest";
import { CODE_SAMPLES } from "@/test/code-samples";
import { markedCode } from "@/test/marked-code";
import { memoryCodeBase } from "./code-base";
import { findDefinitions, findFunctionsNamed, findMembers } from "./definitions";

const savedOnWindows = (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`;

test.each(Object.keys(CODE_SAMPLES))("each name leads to its definition in %s", async (language) => {
  for (const rewrite of [undefined, savedOnWindows]) {
    const { base, names, definitions, labelOf } = markedCode(CODE_SAMPLES[language], rewrite);
    const places = [...names, ...definitions];
    const found = [];
    for (const place of places) {
      const [first] = await findDefinitions(base, place);
      found.push({ ...place, label: first ? labelOf(first) : "" });
    }
    expect(found).toEqual(places);
  }
});

async function definitionsAt(files, label) {
  const { base, names } = markedCode(files);
  return findDefinitions(
    base,
    names.find((name) => name.label === label),
  );
}

test("every #if alternative is given, the usual one first, and no prototype", async () => {
  expect((await definitionsAt(CODE_SAMPLES.c, "grow")).map(({ line, kind }) => [line, kind])).toEqual([
    [8, "macro"],
    [6, "macro"],
  ]);
  expect(await definitionsAt(CODE_SAMPLES.c, "reserve")).toMatchObject([
    { path: "src/buf.c", isGuess: false },
  ]);
});

test("a definition spans its comment and decorators, and a match by name alone is a guess", async () => {
  const source =
    "class A:\n    x = 1  # no\n    # Why.\n    @cached\n    def load_all(self):\n        pass\n\ndef f(thing): thing.load_all‹a›()";
  expect(await definitionsAt({ "a.py": source }, "a")).toEqual([
    {
      path: "a.py",
      name: "load_all",
      kind: "method",
      owner: "A",
      line: 5,
      column: 9,
      startLine: 3,
      endLine: 6,
      isGuess: true,
    },
  ]);
});

test("definitions that go in circles, and places with no name, give an answer", async () => {
  const files = {
    "a.js":
      'import { B } from "./b";\nexport * from "./b";\nexport class A extends B {}\nvar x = y, y = x;\nnew A().go‹a›(x.z‹b›, 1‹c›);',
    "b.js": 'import { A } from "./a";\nexport * from "./a";\nexport class B extends A {}',
    "notes.txt": "go‹d›()",
  };
  for (const label of "abcd") expect(await definitionsAt(files, label)).toEqual([]);
});

test.each([
  ["go", "book", ["Add"]],
  ["rust", "conn", ["new", "send"]],
  ["cpp", "shape", ["name", "name", "Shape", "area"]],
  ["javascript", "queue", ["drain", "drain"]],
])("a type in %s has its methods from every file", async (language, label, methods) => {
  const { base, definitions } = markedCode(CODE_SAMPLES[language]);
  const [type] = await findDefinitions(
    base,
    definitions.find((mark) => mark.label === label),
  );
  expect((await findMembers(base, type)).map(({ name }) => name)).toEqual(methods);
});

test("a name with no place gives what the file calls first, and only functions of that arity", async () => {
  const { base } = markedCode(CODE_SAMPLES.go);
  const named = (arity) => findFunctionsNamed(base, { from: "stock/crate.go", name: "Add", arity });
  expect(await named(1)).toMatchObject([
    { owner: "Book", isGuess: false },
    { owner: "Scale", isGuess: true },
  ]);
  expect(await named(2)).toEqual([]);
});

test("a type with one letter is a type if it is defined, and otherwise stands for any", async () => {
  const text = `package a
type U struct{}
func (u *U) Keep(v *int) {}
type T struct{}
func (t *T) Keep(v *int) {}
func NewT() *T {}
func run[K Keeper](k K) { x := NewT(); x.Keep(nil); k.Keep(nil) }`;
  const base = memoryCodeBase(new Map([["a.go", text]]));
  const at = async (column) =>
    (await findDefinitions(base, { path: "a.go", line: 7, column })).map(({ owner, isGuess }) => [
      owner,
      isGuess,
    ]);
  expect(await at(42)).toEqual([["T", false]]);
  expect(await at(55)).toEqual([
    ["U", true],
    ["T", true],
  ]);
});
