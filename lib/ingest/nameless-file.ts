import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

/** A temporary file to append to and read. It goes with the last process that has it open, even in a crash. */
export function openNameless(): number {
  const name = path.join(os.tmpdir(), `vetboard-${randomUUID()}`);
  const file = fs.openSync(name, "ax+", 0o600);
  fs.unlinkSync(name);
  return file;
}
