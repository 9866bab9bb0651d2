import type { Node } from "web-tree-sitter";
import type { Range } from "@/lib/code/syntax/model";

/** A grammar in dist/grammars, and the files in lib/code/queries that make its query. */
export type Dialect = { grammar: string; queries: string[] };

/** The nearest file that names a folder's packages, such as go.mod. */
export type Manifest = { root: string; name: string };

/** What the engine must know about a language, beyond its query. docs/languages.md explains how to add one. */
export type Facts = {
  /** Languages of one family can name each other's definitions. */
  family: string;
  /** The first that parses the text without an error is used, or else the first. */
  dialects(text: string): Dialect[];
  /** Blanks what would confuse the parser. Everything else must stay in its place. */
  prepare?(text: string): string;
  /** The parts of a text that a usual build leaves out. */
  unlikelyParts?(text: string): Range[];
  /** What can stand between a value and its member, longest first. */
  separators: string[];
  /** Characters that can start a name, besides letters, `_` and `$`. */
  sigils?: string;
  /** The names of the current object or type, and of its base. */
  selves?: Set<string>;
  supers?: Set<string>;
  /** A bare name can mean a member of the current type. */
  hasImplicitSelf?: boolean;
  /** Declaring a name again in the same scope makes a new variable. */
  shadowsInScope?: boolean;
  /** A bare name that is no variable is a call. */
  callsWithoutParentheses?: boolean;
  /** Where a name that was not imported can come from. With "scripts", other files are only a guess. */
  reach: "file" | "scripts" | "folder" | "everywhere";
  /** The objects whose members are a file's exports. */
  exports?: Set<string>;
  /** The member of a type that holds its instances' methods. In such a language, any value can have members. */
  instanceObject?: string;
  /** Functions of one name can differ in their parameters alone. */
  hasOverloads?: boolean;
  /** A method that is marked `@static` can be called on a type from outside the code. */
  extendsOutside?: boolean;
  /** A macro needs no import. */
  hasGlobalMacros?: boolean;
  /** Several files can each hold a part of one type's definition. */
  hasOpenTypes?: boolean;
  /** A type fits an interface without saying so. */
  hasStructuralTypes?: boolean;
  /** The method that runs when its type is called. One with the type's own name needs no mention. */
  constructorName?: string;
  /** The member of a type that runs its constructor. */
  instantiator?: string;
  /** Methods of a function that call it. */
  invokers?: Set<string>;
  /** Generic types whose members are, in effect, those of their first argument. */
  wrappers?: Set<string>;
  /** Members that give back what they are called on, or what it wraps. */
  passThrough?: Set<string>;
  /** The standard library's methods. On an unknown receiver, such a name alone proves nothing. */
  commonMethods: Set<string>;
  /** Names that are there with no import. */
  builtins?: Set<string>;
  /** The name inside a `@declarator` capture, and the parameters if it declares a function. */
  declared?(declarator: Node): { name: Node; parameters: Node | null } | null;
  /** Whether the file `path` is out of reach for the file `from`. */
  isHidden?(path: string, from: string): boolean;
  /** Whether other files take in this one's text, with its private names. */
  isHeader?(path: string): boolean;
  modules: {
    /**
     * Where a module could be, likeliest first. "/a/b.py" starts at the root, "a/b.py" at any folder, "a/" is the
     * files of a folder, and "a/**" is a last resort of everything below one.
     */
    places(module: string, from: string, manifest: Manifest | null): string[];
    /** The module that a `@module` capture names, if that is not just its text. */
    read?(node: Node): string;
    /** The name that importing a module declares, when the import gives none. */
    nameOf?(module: string): string;
    /** The module that a member of a module would be. */
    inner?(module: string, name: string): string;
    /** Whether a name that is not declared can start a module's path. */
    isRoot?(name: string): boolean;
    manifest?: { file: string; nameIn(text: string): string | undefined; mayName(module: string): boolean };
    /** Files that go with a file, such as the source beside a header. */
    companions?(path: string): string[];
  };
};

export const words = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

export const only =
  (grammar: string): Facts["dialects"] =>
  () => [{ grammar, queries: [grammar] }];
