import type { QueryCapture } from "web-tree-sitter";
import { Flag, Head, KINDS, type Kind, Step } from "@/lib/code/outline";
import type { Captures } from "./captures";
import { Declared } from "./model";
import { endOfName, part, rangeOf, textOf } from "./nodes";

export const DEFINE = "define.";
const KIND_OF = new Map<string, Kind>(KINDS.map((kind) => [DEFINE + kind, kind]));
const NAMES = new Set(["name", "hoisted", "symbol", "declarator"]);

/** Adds what one match says to the declaration that it names. */
export function readDeclaration(role: string, captures: QueryCapture[], file: Captures): void {
  const named = captures.find(({ name }) => NAMES.has(name));
  const inner = named?.name === "declarator" ? file.facts.declared?.(named.node) : undefined;
  const whole = part(captures, role);
  const module = named ? undefined : part(captures, "module");
  const node = inner === undefined ? (named?.node ?? module ?? whole) : inner?.name;
  if (!node) return;
  // A symbol's name follows its colon.
  const from = node.startIndex + (named?.name === "symbol" ? 1 : 0);
  let found = file.declared.get(from);
  if (!found) {
    const to = endOfName(node, file.text);
    if (from === to) return;
    found = new Declared(
      from,
      to,
      file.text.slice(from, to),
      KIND_OF.get(role) as Kind,
      whole && whole.id !== node.id ? rangeOf(whole) : { from, to },
    );
    file.declared.set(from, found);
  }
  if (inner?.parameters) found.parameters ??= rangeOf(inner.parameters);
  if (inner?.parameters && (found.kind === "variable" || found.kind === "field")) {
    found.isAmbiguous = true;
    found.kind = "function";
    found.flags |= Flag.bodiless;
  }
  for (const capture of captures) describe(found, capture, captures, file);
  if (module)
    found.name = file.facts.modules.nameOf?.(file.modules[file.module(captures)] ?? "") ?? found.name;
}

function describe(
  found: Declared,
  { name: capture, node }: QueryCapture,
  captures: QueryCapture[],
  file: Captures,
): void {
  if (capture === "type") found.type ??= rangeOf(node);
  else if (capture === "value") found.value ??= { from: node.startIndex, to: node.endIndex, step: "" };
  else if (capture === "parameters") found.parameters ??= rangeOf(node);
  else if (capture === "hoisted") found.isHoisted = true;
  else if (capture === "elements")
    found.value ??= { from: node.startIndex, to: node.endIndex, step: Step.element };
  else if (capture === "source")
    found.value ??= {
      from: node.startIndex,
      to: node.endIndex,
      step: textOf(part(captures, "member"), file.text),
    };
  else if (capture === "base") found.bases.push(rangeOf(node));
  else if (capture === "owner") found.ownerType ??= rangeOf(node);
  else if (capture === "private" || capture === "bodiless" || capture === "static")
    found.flags |= Flag[capture];
  else if (capture === "promoted") file.promoted.push(found);
  else if (capture === "rest") found.body = { from: found.whole.from, to: file.text.length };
  else if (capture === "members") found.body ??= rangeOf(node);
  else if (capture === "alias") found.body ??= { from: found.to, to: found.to };
  else if (capture === "module") {
    const member = textOf(part(captures, "member"), file.text);
    found.chain ??= Head.module + file.module(captures) + (member && `.${member}`);
  }
}
