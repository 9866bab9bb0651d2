import { type Facts, only, words } from "./facts";
import { unlikelyBranches } from "./preprocessor";

export const csharp: Facts = {
  family: "csharp",
  dialects: only("c_sharp"),
  // The grammar fails on a directive in the middle of a statement.
  prepare: (text) =>
    text.replace(/^[ \t]*#[ \t]*[a-z]+\b[^\r\n]*/gm, (directive) => " ".repeat(directive.length)),
  unlikelyParts: unlikelyBranches,
  separators: ["?.", "."],
  selves: words("this"),
  supers: words("base"),
  hasImplicitSelf: true,
  hasOverloads: true,
  reach: "everywhere",
  hasOpenTypes: true,
  extendsOutside: true,
  wrappers: words("Task ValueTask Nullable Lazy"),
  passThrough: words("ConfigureAwait Value Result Where OrderBy ToList ToArray"),
  commonMethods:
    words(`Add AddRange All Any Append Clear Close CompareTo Contains ContainsKey CopyTo Count Dispose
    EndsWith Equals First FirstOrDefault Flush Format GetEnumerator GetHashCode GetType GetValue IndexOf Insert Invoke
    Join Key Last Length MoveNext Parse Read Remove RemoveAt Replace Select SetValue Sort Split StartsWith Substring
    ToArray ToList ToString Trim TryGetValue Value Where Write WriteLine`),
  modules: { places: (module) => [`${module.replaceAll(".", "/")}/`, `${module.split(".").at(-1)}/`] },
};
