import { beside } from "@/lib/code/paths";
import { type Facts, words } from "./facts";

const JAVASCRIPT = { grammar: "javascript", queries: ["ecmascript", "javascript", "jsx"] };
const TYPESCRIPT = { grammar: "typescript", queries: ["ecmascript", "typescript"] };
const TSX = { grammar: "tsx", queries: ["ecmascript", "typescript", "jsx"] };
const ENDINGS = [".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".d.ts"];

function filesOf(module: string): string[] {
  // TypeScript imports a file by the name that it will have once compiled.
  const stem = module.replace(/\.[cm]?[jt]sx?$|\/$/, "");
  const indexes = ENDINGS.slice(0, 4).map((ending) => `${stem}/index${ending}`);
  return [...new Set([module, ...ENDINGS.map((ending) => stem + ending), ...indexes])].filter((file) =>
    /\.[cm]?[jt]sx?$/.test(file),
  );
}

function places(module: string, from: string): string[] {
  if (module.startsWith(".")) return filesOf(beside(from, module));
  const aliased = /^[@~#$]\/(.+)/.exec(module)?.[1];
  if (aliased) return [...filesOf(aliased), ...filesOf(`src/${aliased}`)];
  // Another package of the same repository, or a path from a base folder.
  const [name, ...rest] = module.replace(/^@[^/]+\/|^[@~#$]/, "").split("/");
  const fromBase = rest.length > 0 ? filesOf([name, ...rest].join("/")) : [];
  return [
    ...fromBase,
    ...[`packages/${name}`, `libs/${name}`, `${name}/src`].map((folder) => `${folder}/**`),
  ];
}

export const javascript: Facts = {
  family: "javascript",
  dialects: () => [JAVASCRIPT],
  separators: ["?.", "."],
  sigils: "#",
  selves: words("this"),
  supers: words("super"),
  reach: "scripts",
  exports: words("exports module.exports window globalThis"),
  instanceObject: "prototype",
  constructorName: "constructor",
  invokers: words("apply call"),
  wrappers: words("Promise PromiseLike Readonly Partial Required NonNullable Omit Pick Awaited"),
  passThrough: words("prototype constructor bind filter slice sort reverse concat"),
  commonMethods:
    words(`add addEventListener addListener apply assign at bind call catch charAt clear concat delete
    emit end endsWith entries error every exec fill filter finally find findIndex flat flatMap forEach from get getTime
    has hasOwnProperty includes indexOf join keys length log map match next off on once parse pipe pop push reduce
    reject removeAllListeners removeEventListener removeListener replace resolve reverse set shift slice some sort
    splice split startsWith substring test then toISOString toJSON toLowerCase toString toUpperCase trim unshift
    valueOf values warn write`),
  builtins:
    words(`Array BigInt Boolean Buffer Date Error Event Function JSON Map Math Number Object Promise Proxy
    RangeError Reflect RegExp Request Response Set String Symbol TypeError URL Uint8Array WeakMap WeakSet after
    afterEach before beforeEach clearInterval clearTimeout console describe document expect exports fetch global
    isFinite isNaN it module parseFloat parseInt process require setImmediate setInterval setTimeout test window`),
  modules: { places },
};

export const typescript: Facts = {
  ...javascript,
  hasStructuralTypes: true,
  dialects: (text) => (/<\/[\w.]*>|\/>/.test(text) ? [TSX, TYPESCRIPT] : [TYPESCRIPT]),
};
