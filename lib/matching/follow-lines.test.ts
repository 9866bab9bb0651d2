// Scripted edits, whose answers are known, of code in which every flagged line looks like another.
import fc from "fast-check";
import { expect, test } from "vitest";
import { quoteAround } from "@/lib/finding/alert";
import { compareFiles } from "./follow-lines";
import { matchResults } from "./match-results";
import { traitsOf } from "./traits";

const STYLES = [
  { opens: (name) => `def ${name}(job):`, comment: "#", closes: [""] },
  { opens: (name) => `function ${name}(job) {`, comment: "//", closes: ["}", ""] },
  { opens: (name) => `static int ${name}(struct job *job)\n{`, comment: "//", closes: ["}", ""] },
];

/** A function is its name and its statements. A flagged statement has an `id`, which an edit of it replaces. */
const functionOf = (number, calls) => ({
  name: `task${number}`,
  body: Array.from({ length: calls }, (_, call) => [
    { text: `command = build(job, ${number}, ${call})` },
    { text: "run(command)", id: `${number}.${call}` },
  ]).flat(),
});

const at = (list, pick) => list[pick % list.length];
const flaggedIn = (functions, pick) =>
  at(
    at(functions, pick).body.filter(({ id }) => id),
    pick,
  );

/** Each changes the functions in place. `fresh` is a number that no other edit or function has. */
const EDITS = {
  add: (functions, pick, fresh) => functions.splice(pick % functions.length, 0, functionOf(fresh, 1)),
  remove: (functions, pick) => functions.length > 1 && functions.splice(pick % functions.length, 1),
  replace: (functions, pick, fresh) => functions.splice(pick % functions.length, 1, functionOf(fresh, 1)),
  move: (functions, pick) => functions.push(...functions.splice(pick % functions.length, 1)),
  comment: (functions, pick, fresh) =>
    at(functions, pick).body.unshift({ text: `note ${fresh}`, isComment: true }),
  log: (functions, pick, fresh) => at(functions, pick).body.push({ text: `log(${fresh})` }),
  callAgain: (functions, pick, fresh) => at(functions, pick).body.push(...functionOf(fresh, 1).body),
  editCall: (functions, pick, fresh) =>
    Object.assign(flaggedIn(functions, pick), { text: `run(command, ${fresh})`, id: `${fresh}` }),
};

function render(functions, { opens, comment, closes }, indent) {
  const file = functions.flatMap(({ name, body }) => [
    ...opens(name)
      .split("\n")
      .map((text) => ({ text })),
    ...body.map(({ text, id, isComment }) => ({
      id,
      text: `${indent}${isComment ? `${comment} ` : ""}${text}`,
    })),
    ...closes.map((text) => ({ text })),
  ]);
  const lines = file.map(({ text }) => text);
  const results = file.flatMap(({ id }, index) => {
    const line = index + 1;
    const place = { path: "a", flaggedLine: line, flaggedEndLine: line, ...quoteAround(lines, line, line) };
    const alert = { ...place, kind: "shell", variable: null, message: "A shell runs.", graphs: [] };
    const keys = { fingerprint: null, quoteKey: null, hasSource: true, localSource: "stored" };
    return id ? { id, ...traitsOf({ alert, ...keys }) } : [];
  });
  return { lines, results };
}

test("a verdict stays with its own line through any edits, and counts for no other", () => {
  fc.assert(
    fc.property(
      fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 1, maxLength: 6 }),
      fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(50)), { maxLength: 6 }),
      fc.constantFrom(...STYLES),
      fc.constantFrom("  ", "\t"),
      (sizes, edits, style, indent) => {
        const functions = sizes.map((calls, number) => functionOf(number, calls));
        const before = render(functions, style, "  ");
        for (const [index, [name, pick]] of edits.entries()) EDITS[name](functions, pick, 100 + index);
        const after = render(functions, style, indent);

        const { follow } = compareFiles(before.lines, after.lines, "a");
        const leads = new Map(before.results.map((old) => [old, follow(old)]));
        const matches = matchResults(before.results, after.results, { leads });
        const counted = after.results.map((next) =>
          matches.get(next)?.isSure ? matches.get(next).earlier.id : null,
        );
        expect(counted).toEqual(
          after.results.map(({ id }) => (before.results.some((old) => old.id === id) ? id : null)),
        );
      },
    ),
    { seed: 15, numRuns: 1_000 },
  );
});

const body = (count, changed = 0) =>
  Array.from({ length: count }, (_, line) => `  step(${line < changed ? -line - 1 : line})`);

test.each([
  ["is renamed", ["def old():", ...body(2)], ["def new():", ...body(2)], "same"],
  ["is short, renamed and changed", ["def old():", ...body(4)], ["def new():", ...body(4, 1)], "doubtful"],
  [
    "is long, renamed and changed a little",
    ["def old():", ...body(20)],
    ["def new():", ...body(19), "  end()"],
    "same",
  ],
  ["is replaced", ["def old():", ...body(4)], ["def new():", ...body(4, 4)], "edited"],
  [
    "gains a text in the margin",
    ["def old():", "  a = 1"],
    ["def old():", '  a = """', "usage(x)", '"""'],
    "same",
  ],
])("a flagged line whose function %s", (_, before, after, kind) => {
  const line = before.length + 1;
  const { follow } = compareFiles([...before, "  run(a)"], [...after, "  run(a)"], "a.py");
  expect(follow({ line, first: line, last: line }).kind).toBe(kind);
});

test.each([
  ["joined", ["  send(host,", "       read(a))"], ["  send(host, read(a))"], 3, [2]],
  [
    "split",
    ["  send(host, a=[],", "       b=[], c=1)"],
    ["  send(", "    host,", "    a=[],", "    b=[],", "    c=1,", "  )"],
    3,
    [5, 6],
  ],
  [
    "broken elsewhere",
    ["  all = [quote(l)", "         for l in list]"],
    ["  all = [", "    quote(l) for l in list", "  ]"],
    3,
    [3],
  ],
])("a line whose statement is %s leads to the lines that have its words", (_, before, after, line, lines) => {
  const { follow } = compareFiles(["def ping():", ...before], ["def ping():", ...after], "a.py");
  expect(follow({ line, first: line, last: line })).toMatchObject({ kind: "edited", lines });
});
