import { calleeName } from "@/lib/go/flow/follow-call";
import type { Escape, Reference, Trace } from "@/lib/go/flow/reference";
import { child, type Node, quote } from "@/lib/go/syntax/node";
import { baseOf, extentOf, isAssigned, prefixesOf } from "@/lib/go/syntax/shapes";
import { byAddress, type Description, describeCall } from "./describe-use";

/** What becomes of the address at each use. Being kept outranks being passed, which outranks a local alias. */
export function fatesByUse({ escapes, handovers }: Trace): Map<Node, Description> {
  const fates = new Map<Node, Description>();
  const record = (reference: Reference, description: Description | null) => {
    if (!description || reference.frame || reference.closure || fates.has(reference.use)) return;
    fates.set(reference.use, qualified(description, reference));
  };
  for (const found of escapes) if (!found.reference.wrapper) record(found.reference, describeKeeping(found));
  for (const handover of handovers) {
    if (handover.kind === "passed")
      record(handover.reference, describeCall(handover.call, handover.index, true));
  }
  // What rests on a wrapper comes second to the call of that wrapper.
  for (const found of escapes) if (found.reference.wrapper) record(found.reference, describeKeeping(found));
  for (const found of escapes) record(found.reference, describeDoubt(found));

  // Later stores come first, so that a value inside another inherits the outer one's fate.
  for (const handover of handovers.toReversed()) {
    if (handover.kind !== "assigned" || !isSure(handover.reference)) continue;
    const { reference, target } = handover;
    const onward = reference.path.length > 0 ? gravestFate(target, fates) : undefined;
    const note = `address put in ${quote(target)}`;
    record(
      reference,
      onward ? byAddress(onward.kind, `${note}, which is then ${onward.kind}`) : byAddress("read", note),
    );
  }
  return fates;
}

/** An address inside a local value goes wherever that value does. */
function gravestFate(target: Node, fates: Map<Node, Description>): Description | undefined {
  const onward = baseOf(target).binding?.uses.flatMap((use) => fates.get(use) ?? []) ?? [];
  return onward.find(({ kind }) => kind === "kept") ?? onward.find(({ kind }) => kind !== "read");
}

function describeKeeping({ kind, node, reference }: Escape): Description | null {
  if (reference.form === "closure") return byAddress("captured", "bound to a method value");
  if (kind === "stored") return byAddress("kept", `address kept in ${quote(node)}`);
  if (kind === "sent") return byAddress("kept", `address sent on ${quote(child(node, "channel") ?? node)}`);
  if (kind === "returned") return byAddress("kept", "address returned");
  if (kind === "registered")
    return byAddress("kept", `address kept by ${calleeName(node)}`, calleeName(node));
  const map =
    node.field === "index" && node.parent && isAssigned(node.parent) && child(node.parent, "operand");
  if (map) return byAddress("kept", `address kept as a key of ${quote(map)}`);
  return node.field === "key" ? byAddress("kept", "address kept as a key of a map") : null;
}

/** Where the trace gave up. To look a key up keeps nothing. */
function describeDoubt(found: Escape): Description | null {
  if (found.kind !== "unknown") return null;
  return byAddress(found.node.field === "index" ? "read" : "passed", `address ${found.doubt}`);
}

/** Says what a description rests on, where that is a guess. */
function qualified(description: Description, reference: Reference): Description {
  const { note, callee } = description;
  if (reference.wrapper)
    return { ...description, note: `${note}, if the result of ${calleeName(reference.wrapper)} holds it` };
  if (isSure(reference)) return description;
  // "Receiver of" is true whether or not the method takes a pointer.
  const isReceiver = callee !== null && note.startsWith("receiver");
  return isReceiver ? { ...description, byAddress: false } : { ...description, note: `perhaps: ${note}` };
}

/** An explicit `&`, or an alias by itself, is an address even where the trace had to guess. */
function isSure({ use, path, certain }: Reference): boolean {
  const extent = extentOf(use);
  return (
    certain ||
    prefixesOf(extent).some(({ operator }) => operator === "&") ||
    (extent === use && path.length === 0)
  );
}
