// Fails a test that logs an error which it did not ask for. One that expects some mocks that method itself.
import { format } from "node:util";
import { afterEach, expect } from "vitest";
import { log } from "@/lib/log";

let unexpected = [];

// Recorded and not thrown, since the code under test may catch what is thrown.
const record = (...parts) => void unexpected.push(format(...parts));
Object.assign(console, { error: record, warn: record });
log.error = record;

afterEach(() => {
  const logged = unexpected;
  unexpected = [];
  expect(logged, "Unexpected errors were logged").toEqual([]);
});
