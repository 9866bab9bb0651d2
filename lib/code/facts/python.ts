import { beside, foldersAbove } from "@/lib/code/paths";
import { type Facts, only, words } from "./facts";

/** The standard modules whose names packages often give to their own. */
const STANDARD =
  words(`abc ast asyncio base64 collections copy csv datetime email enum functools hashlib html http io
  json logging math os pickle platform queue random re select signal socket ssl string subprocess sys tempfile
  threading time token tokenize types typing uuid warnings xml`);

function places(module: string, from: string): string[] {
  const name = module.replace(/^\.+/, "");
  const dots = module.length - name.length;
  const stem = name.replaceAll(".", "/");
  const filesOf = (path: string) => [`${path}.py`, `${path}/__init__.py`.replace("//", "/"), `${path}.pyi`];
  if (dots > 0) return filesOf(beside(from, "../".repeat(dots - 1) + stem));
  if (STANDARD.has(name.split(".")[0] ?? "")) return filesOf(`/${stem}`);
  if (name.includes(".")) return [...filesOf(stem), ...filesOf(`src/${stem}`), `${stem}/**`];
  const nearby = foldersAbove(from).flatMap((folder) => filesOf(`/${folder}${stem}`));
  return [...nearby, ...["src", "lib"].flatMap((top) => [...filesOf(`${top}/${stem}`), `${top}/${stem}/**`])];
}

export const python: Facts = {
  family: "python",
  dialects: only("python"),
  separators: ["."],
  selves: words("self cls"),
  supers: words("super"),
  reach: "file",
  constructorName: "__init__",
  wrappers: words("Optional Union Type type Final ClassVar Annotated Awaitable"),
  commonMethods:
    words(`add append clear close copy count debug decode discard encode endswith error exists extend
    find findall flush format get group groups index info insert items join keys lower lstrip match open partition pop
    read readline readlines remove replace reverse rsplit rstrip search seek setdefault sort split splitlines start
    startswith strip sub update upper values wait warning write`),
  modules: { places, inner: (module, name) => (module.endsWith(".") ? module + name : `${module}.${name}`) },
};
