import { expect, test } from "vitest";
import { readCode } from "@/lib/code/read-code";
import { variableOfAlert } from "./alert-variable";

const CODE = "import hashlib\ndef f(seed, salt):\n    hashlib.md5(seed + salt)\n";

test.each([
  ["Possible null: salt", "salt"],
  ["‘salt’ is not checked", "salt"],
  ["Weak hash in `hashlib`: `md5`", "seed"],
  ["Add some salt", "seed"],
])("“%s” is about %s", async (message, variable) => {
  const alert = { message, flaggedLine: 3, flaggedEndLine: 3, locations: [{ column: 5, endColumn: 16 }] };
  expect(variableOfAlert(await readCode("a.py", CODE), alert).text).toBe(variable);
});
