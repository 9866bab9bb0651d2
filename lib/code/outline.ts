// What is stored about a file. Changing any of it, or a query, calls for a new INDEX_VERSION.

export const KINDS = [
  "function",
  "method",
  "macro",
  "constant",
  "variable",
  "parameter",
  "field",
  "type",
  "namespace",
  "import",
  /** A block that adds to a type which is defined elsewhere, such as Rust's `impl`. */
  "extension",
] as const;

export type Kind = (typeof KINDS)[number];

export const isCallable = (kind: Kind): boolean =>
  kind === "function" || kind === "method" || kind === "macro";

export const holdsValue = (kind: Kind): boolean =>
  kind === "variable" || kind === "parameter" || kind === "field" || kind === "constant";

/**
 * How to reach a value, as steps joined by dots. A step is a name or a mark. Local variables are already replaced by
 * their own chains, so after `x := pkg.New()`, `x.Run` is `pkg.New.().Run`.
 */
export type Chain = string;

/** The marks that start a chain. */
export const Head = {
  /** Before the index of one of the file's definitions. */
  entry: "=",
  /** Before the index of one of the file's modules. */
  module: ">",
  /** Before the name, if any, of a value about which nothing else is known. */
  unknown: "?",
  literal: '"',
  /** A leading `::`. */
  global: "/",
} as const;

/** The marks that continue a chain. `Head.unknown` can too: it names the value so far, in case nothing is known of it. */
export const Step = { call: "()", instance: "!", element: "[]", collection: "<>", base: "^" } as const;

export const isName = (step: string): boolean => !'=>?"(![<^/'.includes(step.charAt(0));

export const lastStepOf = (chain: Chain): string => chain.slice(chain.lastIndexOf(".") + 1);

/** Whether a chain is a module, or a name in one. */
export const isImported = (chain: Chain): boolean =>
  chain.startsWith(Head.module) && chain.split(".").slice(1).every(isName);

export const Flag = {
  /** Declared in a function. */
  local: 1,
  /** No other file can name it. */
  private: 2,
  /** A prototype, or an abstract method. */
  bodiless: 4,
  /** It belongs to the type itself, in a language where an instance can have a member of the same name. */
  static: 8,
  /** A usual build leaves it out. */
  unlikely: 16,
} as const;

export const NONE = -1;

export type StoredEntry = [
  name: string,
  kind: number,
  line: number,
  column: number,
  startLine: number,
  endLine: number,
  /** The index of the definition around it. */
  parent: number,
  flags: number,
  /** The name of its type or namespace, or "". */
  owner: string,
  /** What it holds or returns, or "". */
  value: Chain,
  /** A type's bases, or a function's parameters as `signatureOf` gives them. */
  details: string[],
];

export type StoredCall = [
  name: string,
  line: number,
  column: number,
  /** The index of the definition around it. */
  within: number,
  arity: number,
  /** "" when it is the name alone. */
  chain: Chain,
  /** Present when it is written with `new`. */
  isNew?: 1,
];

export type Outline = {
  entries: StoredEntry[];
  calls: StoredCall[];
  /** What it imports or includes, as written. */
  modules: string[];
  /** The indexes of the modules whose names all become its own. */
  wildcards: number[];
  /** What the file as a whole exports, or else its package's name, or "". */
  main: Chain;
};

export const EMPTY_OUTLINE: Outline = { entries: [], calls: [], modules: [], wildcards: [], main: "" };
