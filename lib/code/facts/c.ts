import type { Node } from "web-tree-sitter";
import { beside } from "@/lib/code/paths";
import { type Facts, words } from "./facts";
import { unlikelyBranches, withoutDecorations } from "./preprocessor";

const C = { grammar: "c", queries: ["c", "c_only"] };
const CPP = { grammar: "cpp", queries: ["c", "cpp"] };
const CPP_ONLY =
  /^[ \t]*(?:(?:class|namespace)\s+\w[\w \t:]*(?:[{;]|\r?\n\s*[{:])|template\s*<|(?:public|private|protected):|using\s+\w+(?: \w+;|::| =))|^#include <[a-z_]+>/m;
const HEADER = /\.(?:h|hh|hpp|hxx|inl|ipp|tcc)$/i;
const NAME = /^(?:(?:field_|type_)?identifier|destructor_name|operator_name|primitive_type)$/;

/** A declarator wraps its name in pointers, arrays and parameters. Only the innermost of those says what it is. */
function declared(declarator: Node) {
  let parameters: Node | null = null;
  for (let node: Node | null = declarator; node; ) {
    const { type } = node;
    if (NAME.test(type)) return { name: node, parameters };
    if (type === "function_declarator") parameters = node.childForFieldName("parameters");
    else if (type === "pointer_declarator") parameters = null;
    node = node.childForFieldName("declarator") ?? node.childForFieldName("name") ?? node.lastNamedChild;
  }
  return null;
}

export const cpp: Facts = {
  family: "c",
  dialects: () => [CPP],
  prepare: withoutDecorations,
  unlikelyParts: unlikelyBranches,
  separators: ["->", "::", "."],
  selves: words("this"),
  hasImplicitSelf: true,
  hasOverloads: true,
  reach: "everywhere",
  wrappers: words("unique_ptr shared_ptr weak_ptr auto_ptr scoped_ptr optional reference_wrapper"),
  passThrough: words("get lock value release"),
  commonMethods:
    words(`append assign at back begin c_str clear close compare count data emplace emplace_back empty
    end erase find first flush front get insert join length load lock open pop pop_back push push_back read release
    reserve reset resize second size store str substr swap top unlock value wait what write`),
  builtins:
    words(`abort assert calloc close exit fprintf free malloc memcmp memcpy memmove memset open printf read
    realloc snprintf sprintf std strcmp strcpy strlen write`),
  declared,
  isHeader: (path) => HEADER.test(path),
  modules: {
    places: (module, from) => [beside(from, module), module, `include/${module}`],
    companions: (path) =>
      HEADER.test(path) ? [".c", ".cc", ".cpp", ".cxx"].map((ending) => path.replace(HEADER, ending)) : [],
  },
};

// A .h file may be either language.
export const c: Facts = { ...cpp, dialects: (text) => [CPP_ONLY.test(text) ? CPP : C] };
