import { expect, it } from "vitest";
import { analyseLoop } from "@/lib/go/analyse-loop";
import { markCallee } from "@/lib/go/functions";

const summarize = (uses) =>
  uses
    .slice(1)
    .map(({ name, kind }) => `${name} ${kind}`)
    .join(", ");

function analyse(body) {
  const code = `for _, v := range items {\n${body}\n}\n`;
  return analyseLoop({
    code,
    firstLine: 1,
    lastLine: 3,
    variable: "v",
    flaggedLine: null,
    kind: null,
    goVersion: null,
  });
}

const mark = (code, index) => markCallee({ code, firstLine: 1, line: 1, argumentIndexes: [index] });

it.each([
  ["(&v).clean()", "v passed"],
  ["(&v.Part).clean()", "v passed"],
  ["v.Part.clean()", "v passed"],
  ["tally[&v]++", "v kept"],
  ["tally[Key{&v}] = 1", "v kept"],
  ["n = tally[&v]", "v read"],
  ["use(map[*T]int{&v: 1})", "v kept"],
  ["c := &Client{Transport: &T{test: &v}}; c.Get()", "c declared, v passed, c passed"],
  ["t := T{&v}; c := Client{t}; all = append(all, c)", "t declared, v kept, c declared, t kept, c kept"],
  ["c := Client{test: &v}; n += c.test.Size", "c declared, v read, c read"],
  ["use(&A{b: &B{c: &C{d: &D{e: &v}}}})", "v passed"],
  ["hooks = append(hooks, v.Close)", "v captured"],
  ["sums = append(sums, v.Sum[:])", "v kept"],
  ["var m sync.Map; m.Store(1, &v)", "v kept"],
  ["c := NewClient(&v); last = c", "c declared, v passed, c kept"],
  ["err := check(&v); last = err", "v passed"],
  ["names = append(names, v.Name)", "v read"],
])("in a loop, %s is marked: %s", async (body, marks) => {
  expect(summarize((await analyse(body)).uses)).toBe(marks);
});

it.each([
  [
    "func a(filters ...*F) { for _, f := range filters { last = f } }",
    0,
    "f declared, filters read, last written, f kept",
  ],
  ["func a(filters []F) { for _, f := range filters { f.Run() } }", 0, "f declared, filters read, f passed"],
  ["func a(filters Filters) { use(filters[0]) }", 0, "filters passed"],
  [
    "func a(sum []byte) { for _, b := range sum { last = b }; all = sum }",
    0,
    "sum read, all written, sum kept",
  ],
  [
    "func a(c *C) *T { f := &T{cache: wrap(c)}; f.Run(); return f }",
    0,
    "f declared, c passed, f passed, f kept",
  ],
  ["func a(c *C) *T { f := &T{id: idOf(c)}; return f }\ntype T struct{ id int }", 0, "c passed"],
  ['func (p P) a() (string, *P) { return "", &p }', -1, "p read"],
  ["func a(p P) *P { go func() { use(p) }(); return &p }", 0, "p read, p read"],
  ['func (p *P) a() (string, *int) { return "", &p.id }', -1, "p kept"],
])("in a callee, %s is marked for argument %i: %s", async (code, index, marks) => {
  expect(summarize((await mark(code, index)).uses)).toBe(marks);
});

it("says what a guess rests on", async () => {
  const { uses } = await mark("func a(c *C) *T { f := &T{cache: wrap(c)}; return f }", 0);
  expect(uses.map(({ note }) => note)).toEqual([
    "declared",
    "may hold c",
    "address passed to wrap",
    "address returned, if the result of wrap holds it",
  ]);
  expect((await analyse("sums = append(sums, v.Sum[:])")).uses[1].note).toBe("perhaps: address kept in sums");
});

it("lets a receiver be followed into its method, however it is written", async () => {
  const { calls } = await analyse("(&v).clean(); v.Part.clean(); other.clean()");
  expect(calls.map(({ argumentIndexes }) => argumentIndexes)).toEqual([[-1], [-1], []]);
});
