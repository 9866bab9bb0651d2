import { BlockList, isIP } from "node:net";

const nearby = new BlockList();
for (const subnet of [
  "127.0.0.0/8",
  "10.0.0.0/8",
  "172.16.0.0/12",
  "192.168.0.0/16",
  "::1/128",
  "fc00::/7",
]) {
  const [address = "", prefix] = subnet.split("/");
  nearby.addSubnet(address, Number(prefix), isIP(address) === 6 ? "ipv6" : "ipv4");
}

/**
 * Who a request is from, or null when that is this machine itself. Only a peer on a private network can be
 * a proxy, and only the last address in its header is one that it saw for itself.
 */
export function clientAddress(peer: string, forwardedFor = ""): string | null {
  const forwarded = forwardedFor.split(",").at(-1)?.trim() ?? "";
  const isProxy = nearby.check(peer, isIP(peer) === 6 ? "ipv6" : "ipv4");
  if (isProxy && isIP(forwarded)) return forwarded;
  return /^(?:(?:::ffff:)?127\.|::1$)/.test(peer) ? null : peer;
}
