import type { Node } from "web-tree-sitter";
import { beside } from "@/lib/code/paths";
import { type Facts, words } from "./facts";

function places(module: string, from: string): string[] {
  if (module.endsWith(".php")) return [beside(from, module), module.replace(/^\//, "")];
  // An autoloader maps the first parts of a namespace to a folder, which is usually src, lib or app.
  const parts = module.split("\\");
  const inside = [1, 2].map((skipped) =>
    parts
      .slice(skipped)
      .map((part) => `${part}/`)
      .join(""),
  );
  return [
    `${parts.join("/")}/`,
    ...inside.flatMap((rest) => ["src/", "lib/", "app/"].map((top) => top + rest)),
  ];
}

/** In `use A\{B\C}`, the namespace of C is written in two parts. */
function read(node: Node): string {
  if (node.type !== "namespace_use_clause") return node.text;
  const group = node.parent?.type === "namespace_use_group" ? node.parent.previousNamedSibling?.text : "";
  const parts = `${group}\\${node.firstNamedChild?.text}`.split("\\").filter(Boolean);
  return parts.slice(0, -1).join("\\");
}

export const php: Facts = {
  family: "php",
  // A snippet has no opening tag.
  dialects: (text) => [{ grammar: text.includes("<?") ? "php" : "php_only", queries: ["php"] }],
  separators: ["?->", "->", "::"],
  selves: words("$this self static"),
  supers: words("parent"),
  reach: "everywhere",
  constructorName: "__construct",
  commonMethods: words("count current format get getCode getMessage getName key next rewind valid"),
  modules: { places, read },
};
