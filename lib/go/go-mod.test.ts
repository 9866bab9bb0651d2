import { expect, it } from "vitest";
import { goVersionOfFile, hasPerIterationVariables, parseGoMod } from "./go-mod";

it.each([
  ["module example.com/a // go 1.9\r\n\r\ngo 1.22.3\r\ntoolchain go1.23.0\r\n", "example.com/a", "1.22.3"],
  ['module (\n\t"example.com/b"\n)\nrequire (\n\tgo 1.30\n)\ngo 1.16', "example.com/b", "1.16"],
  ["// go 1.22\nmodule c", "c", null],
  ["", null, null],
])("parses %j", (text, module, goVersion) => {
  expect(parseGoMod(text)).toEqual({ module, goVersion });
});

it.each([
  ["1.22", true],
  ["1.22rc1", true],
  ["1.100.0", true],
  ["1.21.13", false],
  ["1.4", false],
  ["latest", false],
  [null, false],
])("Go %s has per-iteration variables: %s", (version, expected) => {
  expect(hasPerIterationVariables(version)).toBe(expected);
});

it.each([
  ["1.22", "//go:build go1.18", "1.21"],
  ["1.16", "//go:build go1.22", "1.22"],
  [null, "\uFEFF// Licence\r\n/* package a */\r\n\r\n//go:build\tgo1.23\r", "1.23"],
  ["1.24", "//go:build linux && go1.22 && go1.9", "1.22"],
  ["1.24", "//go:build go1.23 || go1.22 && linux", "1.22"],
  ["1.24", "//go:build (go1.23 || linux) && go1.20", "1.21"],
  ["1.24", "//go:build !(!go1.22 || windows)", "1.22"],
  ["1.24", "//go:build go1.18 || linux", "1.24"],
  ["1.24", "//go:build !go1.22", "1.24"],
  ["1.24", "//go:build go1.21.3", "1.24"],
  ["1.24", "//go:build (go1.18", "1.24"],
  ["1.24", "//go:build go1.18 linux", "1.24"],
  ["1.24", "// +build go1.18", "1.24"],
  ["1.24", "/*\n//go:build go1.18\n*/", "1.24"],
  ["1.24", "package a\n//go:build go1.18", "1.24"],
  [null, "//go:build linux", null],
])("in a module at %s, a file that starts %j is compiled as %s", (moduleVersion, header, expected) => {
  expect(goVersionOfFile(moduleVersion, `${header}\n\npackage a\n`)).toBe(expected);
});
