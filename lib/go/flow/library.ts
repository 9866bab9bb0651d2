import { conventionalName, isStandardPackage } from "@/lib/go/syntax/imports";
import { child, type Node, textOf } from "@/lib/go/syntax/node";
import { onlyValueOf, parametersOf, partsOf, undeclaredCallee } from "@/lib/go/syntax/shapes";
import { selectedMember, typeOf } from "@/lib/go/syntax/type-of";
import { behindPointer, importedFrom, isPredeclaredType } from "@/lib/go/syntax/types";
import { hasBorrowingMethods } from "./standard-types";

/**
 * What a well-known function does with a pointer or a closure:
 * finishes with it before returning, keeps it in its result, hands it to a goroutine, keeps it for later, or runs it as
 * a subtest.
 */
type Effect = "borrows" | "returns" | "starts" | "keeps" | "subtest";

const BUILTINS =
  /^(?:append|cap|clear|close|complex|copy|delete|imag|len|make|max|min|new|panic|print|println|real|recover)$/;
const LOGGER = "(?:log|klog|glog|logrus)";
const TEST = "(?:t|b|tb|testing\\.(?:T|B|TB))";

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(`^(?:${patterns.join("|")})$`);
}

const NEVER_RETURNS = anyOf(
  "os\\.Exit|runtime\\.Goexit",
  `${LOGGER}\\.(?:Fatal|Panic)(?:f|ln)?`,
  `${TEST}\\.(?:Fatalf?|FailNow|Skipf?|SkipNow)`,
);

const BORROWS = anyOf(
  "fmt\\.(?:[SF]?[Pp]rint(?:f|ln)?|Errorf|[SF]?[Ss]can(?:f|ln)?)",
  `${LOGGER}\\.(?:Print|Debug|Info|Warn|Warning|Error|Fatal|Panic)(?:f|ln)?`,
  `${TEST}\\.(?:Log|Error|Fatal|Skip)f?`,
  "(?:json|xml|yaml|proto|asn1)\\.(?:Marshal|MarshalIndent|Unmarshal)",
  "(?:json|xml|gob)\\.(?:Encoder\\.Encode|Decoder\\.Decode)",
  "(?:assert|require)\\.(?:(?:Not)?(?:Equal|Nil|Empty|Contains|Panics)|EqualValues|Len)f?",
  "reflect\\.DeepEqual|proto\\.Equal|cmp\\.(?:Equal|Diff)|errors\\.Is",
  "binary\\.(?:Read|Write|Size|(?:Big|Little)Endian\\.(?:Put)?Uint\\d+)",
  "bytes\\.(?:Equal|Compare|Contains|HasPrefix|HasSuffix|Index|Buffer\\.Write)",
  "hex\\.(?:EncodeToString|Encode|Dump)|base64\\.\\w+Encoding\\.EncodeToString|(?:md5|sha1|sha256|sha512)\\.Sum\\d*",
  "atomic\\.(?:Add|Load|Store|Swap|CompareAndSwap)(?:Int|Uint)\\d+",
  "sort\\.(?:Slice|SliceStable|SliceIsSorted|Search|Ints|Strings)|slices\\.(?:Sort|SortStable|Index|Contains)Func",
  "strconv\\.(?:Atoi|Parse\\w+|Quote|Unquote)|reflect\\.TypeOf",
  "strings\\.[A-Z]\\w+|filepath\\.Walk(?:Dir)?|ast\\.Inspect|rand\\.Shuffle",
  "sync\\.(?:Once\\.Do|Map\\.Range)|testing\\.AllocsPerRun|wait\\.Poll(?:Immediate)?",
);

/** An iterator does its work only when it is used, with what it was made from. */
const RETURNS = anyOf("(?:strings|bytes)\\.(?:\\w+Seq|Lines)");

const STARTS = anyOf("time\\.AfterFunc|context\\.AfterFunc|errgroup\\.Group\\.Go|sync\\.WaitGroup\\.Go");

const KEEPS = anyOf(
  `${TEST}\\.Cleanup`,
  "http\\.(?:ServeMux\\.)?Handle(?:Func)?",
  "sync\\.Map\\.(?:Store|LoadOrStore)|list\\.List\\.Push(?:Back|Front)",
);

/** Methods whose meaning is fixed by convention, whatever their receiver. */
const BORROWS_RECEIVER = anyOf("String|Error|DeepCopy|DeepCopyInto|R?Lock|R?Unlock");

/** The exceptions among the types whose methods borrow: `RWMutex.RLocker` and `WaitGroup.Go`. */
const KEEPS_RECEIVER = new Map<string, Effect>([
  ["RLocker", "returns"],
  ["Go", "starts"],
]);

const WELL_KNOWN_PACKAGES = anyOf(
  "k8s\\.io/(?:klog(?:/v2)?|apimachinery/pkg/util/wait)|(?:sigs\\.k8s\\.io|github\\.com/ghodss)/yaml|gopkg\\.in/yaml\\.v\\d",
  "github\\.com/(?:golang/glog|[Ss]irupsen/logrus|stretchr/testify/(?:assert|require)|google/go-cmp/cmp|pkg/errors)",
  "(?:github\\.com/(?:golang|gogo)|google\\.golang\\.org)/protobuf/proto|golang\\.org/x/exp/slices",
);

const CONSTRUCTED_TYPES = new Map([
  ["list.New", "list.List"],
  ["http.NewServeMux", "http.ServeMux"],
  ["json.NewEncoder", "json.Encoder"],
  ["json.NewDecoder", "json.Decoder"],
]);

export function isBuiltinOrConversion(call: Node): boolean {
  const name = undeclaredCallee(call);
  return name !== null && (BUILTINS.test(name) || isPredeclaredType(name));
}

/** `package.Function`, or `package.Type.Method` where the receiver's type is known. */
function qualifiedName(call: Node): string {
  const { callee, name, receiver } = partsOf(call);
  if (!receiver) return "";
  const importPath = importedFrom(callee);
  if (importPath !== null) return `${trustedName(importPath)}.${textOf(name)}`;
  const origin = receiver.binding ? onlyValueOf(receiver.binding) : receiver;
  const constructed = CONSTRUCTED_TYPES.get(textOf(child(origin, "function")));
  const owner = behindPointer(typeOf(receiver)).name ?? constructed;
  if (owner) return `${owner}.${textOf(name)}`;
  // A declared variable that is named like a package is not that package.
  return receiver.binding?.declaration ? "" : `${textOf(receiver)}.${textOf(name)}`;
}

/** In a checkout the import path is known, and a package is not trusted for sharing a well-known name. */
function trustedName(importPath: string): string {
  return isStandardPackage(importPath) || WELL_KNOWN_PACKAGES.test(importPath)
    ? conventionalName(importPath)
    : "";
}

/** Whether the tables here describe the callee, so that a copy of its package in the checkout need not be read. */
export function isWellKnown(call: Node, closure: Node | null): boolean {
  const isNamedInFull =
    importedFrom(partsOf(call).callee) !== null || qualifiedName(call).startsWith("testing.");
  return isNamedInFull && (isSubtest(call, closure) || effectOnArgument(call, null) !== null);
}

export function neverReturns(statement: Node): boolean {
  const call = statement.type === "expression_statement" ? statement.children[0] : null;
  if (call?.type !== "call_expression") return false;
  // Asked of every statement, so the name comes before any search for types.
  if (!/^(?:panic$|Exit$|Goexit$|Fa|Panic|Skip)/.test(textOf(partsOf(call).name))) return false;
  return undeclaredCallee(call) === "panic" || NEVER_RETURNS.test(qualifiedName(call));
}

export function isSubtest(call: Node, closure: Node | null): boolean {
  const parameterType = closure && textOf(parametersOf(closure)[0]?.type);
  return textOf(partsOf(call).name) === "Run" && /^\*testing\.[TB]$/.test(parameterType ?? "");
}

/** What a call does with its argument, which is the given closure or else a pointer. Null when unknown. */
export function effectOnArgument(call: Node, closure: Node | null): Effect | null {
  if (isSubtest(call, closure)) return "subtest";
  const name = qualifiedName(call);
  // The error that %w makes holds on to its operand.
  if (name === "fmt.Errorf" && textOf(partsOf(call).arguments[0]).includes("%w")) return null;
  if (RETURNS.test(name)) return "returns";
  if (BORROWS.test(name)) return "borrows";
  if (KEEPS.test(name)) return "keeps";
  const isGroupGo =
    closure !== null && partsOf(call).receiver !== null && textOf(partsOf(call).name) === "Go";
  return STARTS.test(name) || isGroupGo ? "starts" : null;
}

/** Whether a call can do more than the analysis knows of. */
export function isOpaque(call: Node): boolean {
  return !isBuiltinOrConversion(call) && effectOnArgument(call, null) !== "borrows";
}

export function effectOnReceiver(call: Node): Effect | null {
  const { callee, name } = partsOf(call);
  const member = selectedMember(callee);
  if (BORROWS_RECEIVER.test(textOf(name))) return "borrows";
  if (member?.kind !== "unseen" || !hasBorrowingMethods(member.owner)) return null;
  return KEEPS_RECEIVER.get(textOf(name)) ?? "borrows";
}
