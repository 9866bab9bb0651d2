import { expect, test } from "vitest";
import { runCommand } from "@/e2e/support/process";
import manifest from "@/package.json";

test("every command is listed, and has help", async () => {
  const names = [...(await runCommand(["--help"])).stdout.matchAll(/^ {2}([a-z][\w-]+)/gm)].map(
    ([, name]) => name,
  );
  expect(names).toEqual([
    "serve",
    "import",
    "scan",
    "export",
    "sync",
    "doctor",
    "consensus",
    "token",
    "login-link",
    "worker",
    "backup",
    "restore",
    "help",
  ]);
  expect(await runCommand(["token", "create", "--help"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("--role"),
  });
});

test("it prints its version", async () => {
  expect(await runCommand(["--version"])).toMatchObject({ code: 0, stdout: `${manifest.version}\n` });
});

test.each([
  "unknown",
  "import",
  "serve --port high",
  "export --format pdf",
  "export --server example.test/p",
  "token create ci --ci",
])("“%s” is wrong usage", async (line) => {
  expect(await runCommand(line.split(" "))).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(/^error: /),
  });
});
