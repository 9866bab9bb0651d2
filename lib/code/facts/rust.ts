import path from "node:path/posix";
import type { Node } from "web-tree-sitter";
import { folderOf, foldersAbove } from "@/lib/code/paths";
import { type Facts, only, words } from "./facts";

const STANDARD = words("std core alloc");

const filesOf = (stem: string) => [
  `${stem}.rs`,
  ...["mod", "lib", "main"].map((name) => path.join(stem, `${name}.rs`)),
];

function places(module: string, from: string): string[] {
  const [first = "", ...rest] = module.split("::");
  if (STANDARD.has(first)) return [];
  const crate = `/${foldersAbove(from).find((folder) => /(?:^|\/)src\/$/.test(folder)) ?? folderOf(from)}`;
  const own = `/${from.replace(/(?:(?:^|\/)(?:mod|lib|main))?\.rs$/, "")}`;
  const inside = (start: string, parts: string[]) =>
    filesOf(path.join(start, ...parts.map((part) => (part === "super" ? ".." : part)), "."));
  if (first === "crate") return [...inside(crate, rest), `${crate}**`];
  if (first === "self") return [...inside(own, rest), ...inside(`/${folderOf(from)}`, rest), `${crate}**`];
  if (first === "super") return [...inside(own, [first, ...rest]), `${crate}**`];
  const crates = [...new Set([first, first.replaceAll("_", "-")])].map((name) => `${name}/src`);
  // Tests and examples call the crate beside them by its name.
  const beside = /^(.*\/)?(?:tests|examples|benches)\//.exec(from);
  return [
    ...(beside ? [`/${beside[1] ?? ""}src/**`] : []),
    ...[own, crate].flatMap((start) => inside(start, [first, ...rest])),
    ...crates.flatMap((other) => [...inside(other, rest), `${other}/**`]),
  ];
}

/** The path before a name in a `use`, whose parts can be spread over nested lists. For `mod a;`, the module itself. */
function read(name: Node): string {
  if (name.parent?.type === "mod_item") return `self::${name.text}`;
  const parts: string[] = [];
  for (let node = name; node.parent && node.type !== "use_declaration"; node = node.parent) {
    const prefix = /^scoped_/.test(node.parent.type) ? node.parent.childForFieldName("path") : null;
    if (prefix && prefix.id !== node.id) parts.unshift(prefix.text);
  }
  if (name.type === "use_wildcard") parts.push(name.firstNamedChild?.text ?? "");
  return parts.filter(Boolean).join("::").replace(/^::/, "");
}

export const rust: Facts = {
  family: "rust",
  dialects: only("rust"),
  separators: ["::", "."],
  selves: words("self Self"),
  shadowsInScope: true,
  reach: "file",
  hasGlobalMacros: true,
  wrappers: words("Box Rc Arc Option Result RefCell Cell Mutex RwLock Pin Cow Ref RefMut MutexGuard NonNull"),
  passThrough:
    words(`as_mut as_ref await borrow borrow_mut clone default expect into_iter iter iter_mut lock map_err
    ok ok_or ok_or_else take to_owned unwrap`),
  commonMethods:
    words(`all and_then any as_bytes as_mut as_ptr as_ref as_slice as_str borrow chars clear clone cmp
    collect contains count entry enumerate eq expect extend filter find first flush fmt from get get_mut hash insert into
    into_iter is_empty is_none is_some iter iter_mut join last len lock map map_err max min next ok parse pop push
    push_str read remove rev split starts_with take to_owned to_string unwrap unwrap_or write write_all write_str`),
  builtins:
    words(`assert assert_eq assert_ne debug_assert eprintln format matches panic print println todo unreachable
    vec write writeln`),
  modules: {
    places,
    read,
    inner: (module, name) => (module ? `${module}::${name}` : name),
    isRoot: (name) => /^[a-z]/.test(name),
  },
};
