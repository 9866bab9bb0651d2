// Written types and parameter lists look much alike in every language, so one reader serves them all.
import { type Facts, words } from "@/lib/code/facts/facts";
import { Head, Step } from "@/lib/code/outline";
import { splitList } from "./raw-text";

const NOISE =
  /^(?:[\s:*&?(|"\\]|->|'\w+\b(?!['.[])|'|(?:const|volatile|struct|union|enum|class|typename|mut|dyn|impl|readonly|typeof|ref|public|private|protected|virtual)\s|(?:null|undefined|None)\s*\|)+/;
const COLLECTION_PREFIX = /^(?:(?:map)?\[[^\]]*\](?=[\w*[])|\.\.\.|(?:<-)?chan\b(?:<-)?|\[)/;
const NAMED = /^([\p{L}_$][\p{L}\p{N}_$]*(?:(?:\.|::|\\)[\p{L}\p{N}_$]+)*)\s*(?:[<[](.*)[>\]])?/su;
const VAGUE = /^(?:any|Any|unknown|object|Object|auto|var|dynamic|mixed|interface|void)$/;
const COLLECTIONS =
  words(`Array ArrayList BTreeMap Collection Deque Dict Dictionary HashMap HashSet ICollection
  IDictionary IEnumerable IList IReadOnlyList Iterable Iterator LinkedList List Map Mapping Queue ReadonlyArray Record
  Sequence Set Vec VecDeque deque dict list map set unordered_map vector`);
const LONGEST_TYPE = 300;

const MOST_REMEMBERED = 5_000;
const remembered = new WeakMap<Facts, Map<string, string[] | null>>();

/** The steps to a value of a written type, with its names not yet looked up. Null if it says nothing. */
export function typeSteps(written: string, facts: Facts): readonly string[] | null {
  let known = remembered.get(facts);
  if (!known || known.size > MOST_REMEMBERED) {
    known = new Map();
    remembered.set(facts, known);
  }
  let steps = known.get(written);
  if (steps === undefined) {
    // A copy, since a slice would keep the whole file in memory.
    const own = structuredClone(written.slice(0, LONGEST_TYPE));
    steps = readType(own, facts);
    if (own === written) known.set(own, steps);
  }
  return steps;
}

const collectionOf = (element: string, facts: Facts): string[] => [
  ...(readType(element, facts) ?? [Head.unknown]),
  Step.collection,
];

function readType(written: string, facts: Facts): string[] | null {
  const type = written.replace(NOISE, "");
  const prefix = COLLECTION_PREFIX.exec(type);
  if (prefix) return collectionOf(type.slice(prefix[0].length), facts);

  const [, name, inside] = NAMED.exec(type) ?? [];
  if (!name || VAGUE.test(name)) return null;
  const steps = name.replace(/.*\\/, "").split(/\.|::/);
  const last = steps.at(-1) ?? "";
  if (inside === "") return collectionOf(name, facts);
  if (inside && type.trimEnd().endsWith(">[]")) return collectionOf(name, facts);
  if (inside && facts.wrappers?.has(last))
    return readType(splitList(inside).find((item) => !/^'\w+$/.test(item)) ?? "", facts);
  if (inside && COLLECTIONS.has(last)) return collectionOf(splitList(inside).at(-1) ?? "", facts);
  return [...steps, Step.instance];
}

const COMMENTS = /\/\*.*?\*\/|(?:\/\/|# )[^\n]*/gs;
const RECEIVER = /^(?:(?:&\s*(?:'\w+\s+)?)?(?:mut\s+)?self\b|cls\b|this\b|void$|[*/]$|&\w+$)/;

/** A mark for each parameter that a caller fills: "1" if it must, "?" if it may, and "*" for any number. */
export function signatureOf(list: string): string[] {
  const parameters = splitList(list.replace(COMMENTS, "").replace(/^\(|\)$/g, ""));
  return parameters
    .filter((parameter) => !RECEIVER.test(parameter))
    .map((parameter) => {
      if (/^\*+\w|\.\.\.|^params\s/.test(parameter)) return "*";
      return /=(?!>)|^\w+\?/.test(parameter) ? "?" : "1";
    });
}

export function takes(signature: string[], arity: number): boolean {
  const least = signature.filter((mark) => mark !== "?" && mark !== "*").length;
  return arity >= least && (arity <= signature.length || signature.includes("*"));
}
