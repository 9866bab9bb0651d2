import { describe, expect, it } from "vitest";
import { markCallee } from "./functions";
import { importsOf } from "./syntax/imports";
import { parseGo } from "./syntax/parse";

const FILE = `package depot

import (
	"fmt"
	store "example.com/depot/storage"
	"gopkg.in/yaml.v3"
	"example.com/go-scales/v2"
)

// Admit keeps the crate.
func (d *Depot) Admit(label string, c *Crate) {
	d.crates[label] = c
	store.Save(len(label), c)
}

func Admit(c *Crate, rest ...*Crate) *Crate {
	fmt.Println(c.Label)
	return c
}
`;

describe("markCallee", () => {
  const mark = (line, argumentIndexes) => markCallee({ code: FILE, firstLine: 1, line, argumentIndexes });

  it("marks where the pointer goes", async () => {
    const method = await mark(11, [1]);
    expect(method?.uses.map(({ note }) => note)).toEqual([
      "declared",
      "address kept in d.crates[label]",
      "address passed to Save",
    ]);
    expect(method?.calls).toMatchObject([{ name: "Save", argumentIndexes: [1] }]);
    expect((await mark(16, [0]))?.uses.map(({ kind }) => kind)).toEqual(["declared", "read", "kept"]);
  });

  it.each([
    ["a receiver", 11, [-1], ["d"]],
    ["the receiver of a plain function", 16, [-1], []],
    ["variadic arguments", 16, [1, 2], ["rest"]],
    ["every pointer, when no argument is named", 11, [], ["d", "c"]],
    ["a line that names no function", 12, [0], undefined],
  ])("finds the parameters for %s", async (_, line, argumentIndexes, parameters) => {
    expect((await mark(line, argumentIndexes))?.parameters).toEqual(parameters);
  });

  it("marks a function literal in a snippet", async () => {
    const code = "total := 0\nweigh := func(c *Crate) int { return c.Mass }\n";
    expect(await markCallee({ code, firstLine: 30, line: 31, argumentIndexes: [0] })).toMatchObject({
      parameters: ["c"],
      uses: [{ line: 31, kind: "declared" }, { kind: "read" }],
    });
  });
});

it("names imports by their alias, or else by convention", async () => {
  expect(importsOf(await parseGo(FILE))).toEqual([
    { name: "fmt", path: "fmt" },
    { name: "store", path: "example.com/depot/storage" },
    { name: "yaml", path: "gopkg.in/yaml.v3" },
    { name: "scales", path: "example.com/go-scales/v2" },
  ]);
});
