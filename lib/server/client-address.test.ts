import { expect, test } from "vitest";
import { clientAddress } from "./client-address";

test.each([
  ["127.0.0.1", undefined, null],
  ["::ffff:127.0.0.1", "not an address", null],
  ["127.0.0.1", "192.0.2.1, 192.0.2.2", "192.0.2.2"],
  ["::ffff:10.1.1.1", "2001:db8::1", "2001:db8::1"],
  ["10.1.1.1", undefined, "10.1.1.1"],
  ["198.51.100.7", "192.0.2.1", "198.51.100.7"],
])("a peer at %s that forwards for %j is %j", (peer, forwardedFor, client) => {
  expect(clientAddress(peer, forwardedFor)).toBe(client);
});
