import { expect, test } from "vitest";
import { buildCallGraph } from "./call-graph";
import { memoryCodeBase } from "./code-base";

async function graphOf(files, line) {
  const [[path, text]] = Object.entries(files);
  const base = memoryCodeBase(new Map(Object.entries(files)));
  const { graph, isComplete } = await buildCallGraph(base, { path, text, line, endLine: line });
  const labelOf = (node) => graph.nodes[node].label;
  const named = (edges) =>
    edges.map((edge) => edge.map(labelOf).join(graph.nodes[edge[1]].role === "callee" ? " > " : " < "));
  return {
    calls: named(graph.edges),
    guesses: named(graph.guesses),
    ends: graph.ends.map(labelOf),
    isComplete,
  };
}

test("it has what the flagged line calls, and the callers up to the entry points, with guesses apart", async () => {
  const files = {
    "hold.py":
      "class Hold:\n    def stow(self, crate):\n        print(weigh(crate), weigh(crate))\n\ndef weigh(crate): pass\n",
    "tests/test_hold.py": "from hold import Hold\ndef test_stow():\n    Hold().stow(1)\n",
    "ship.py":
      "from hold import Hold\ndef load(n):\n    Hold().stow(n)\n    load(n - 1)\ndef unknown(thing):\n    thing.stow(1)\nload(3)\n",
  };
  expect(await graphOf(files, 3)).toEqual({
    calls: [
      "stow > print",
      "stow > weigh",
      "stow < load",
      "stow < unknown",
      "stow < test_stow",
      "load < load",
      "load < ship.py",
    ],
    guesses: ["stow < unknown"],
    ends: ["ship.py", "unknown", "test_stow"],
    isComplete: true,
  });
});

test("a graph too wide to finish still reaches an entry point, and calls nothing else one", async () => {
  const callers = Array.from(
    { length: 60 },
    (_, n) => `function near${n}() { leaf(); }\nfunction far${n}() { near${n}(); }\n`,
  );
  const { ends, isComplete } = await graphOf({ "a.js": `function leaf() {}\n${callers.join("")}` }, 1);
  expect([ends, isComplete]).toEqual([["far0", "far1", "far2", "far3"], false]);
});

test("code at the top of a file is its own entry point", async () => {
  expect(await graphOf({ "a/run.rb": "system(ARGV[0])\n" }, 1)).toMatchObject({
    calls: ["run.rb > system"],
    ends: ["run.rb"],
  });
});
