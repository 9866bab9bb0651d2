import path from "node:path/posix";
import { beside, foldersAbove } from "@/lib/code/paths";
import { type Facts, type Manifest, only, words } from "./facts";

function places(module: string, from: string, manifest: Manifest | null): string[] {
  if (module.startsWith(".")) return [beside(from, `${module}/`)];
  if (manifest && `${module}/`.startsWith(`${manifest.name}/`))
    return [path.join("/", manifest.root, module.slice(manifest.name.length), "/")];
  const [host = "", , , ...folder] = module.split("/");
  // The standard library, or a package from before modules that lies right under src.
  if (!host.includes(".")) return manifest ? [] : [`src/${module}/`];
  const copies = foldersAbove(from).flatMap((above) =>
    ["vendor/", "Godeps/_workspace/src/"].map((vendor) => `/${above}${vendor}${module}/`),
  );
  // Code with no go.mod, which may be a fork, is named by a repository: all that follows is its own folders.
  const own = manifest ? [] : [path.join("/", ...folder, "/")];
  return [...copies, `src/${module}/`, `vendor/${module}/`, `/${module}/`, ...own];
}

export const go: Facts = {
  family: "go",
  dialects: only("go"),
  separators: ["."],
  reach: "folder",
  hasStructuralTypes: true,
  commonMethods: words("Close Done Err Error Errorf Fatal Fatalf Len Lock RLock RUnlock String Unlock Wait"),
  isHidden: (file, from) => file.endsWith("_test.go") && !from.endsWith("_test.go"),
  modules: {
    places,
    nameOf: (module) => /(\w+)(?:\.v\d+|\/v(?:[2-9]|\d\d+)|[.-]go)?$/.exec(module)?.[1] ?? module,
    manifest: {
      file: "go.mod",
      nameIn: (text) => /^\s*module\s+"?([^\s"]+)/m.exec(text)?.[1],
      mayName: (module) => module.includes("."),
    },
  },
};
