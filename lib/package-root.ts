import { readFileSync } from "node:fs";
import path from "node:path";

/** The installed package's folder. The command sets it, because bundled code cannot tell where it lies. */
export const packageRoot = process.env.VETBOARD_PACKAGE_ROOT ?? process.cwd();

/** The absolute path of a file that this package ships. */
export const packageFile = (file: string): string => path.join(packageRoot, file);

export const readPackageText = (file: string): string => readFileSync(packageFile(file), "utf8");

/** The absolute path of a file that a dependency ships, such as a WebAssembly module. */
export function dependencyFile(specifier: string): string {
  // A static import of createRequire would be rewritten by webpack.
  const { createRequire } = process.getBuiltinModule("node:module");
  return createRequire(path.join(packageRoot, "package.json")).resolve(specifier);
}
