// What can be marked in a listing: the uses of a variable, and calls.

/** A 1-based file line, and 0-based UTF-16 offsets in it. The end is exclusive. */
export type Span = { line: number; start: number; end: number };

export type UseKind = "declared" | "read" | "written" | "kept" | "passed" | "captured";

export type Use = Span & {
  /** The variable or an alias of it. */
  name: string;
  kind: UseKind;
  byAddress: boolean;
  /** No later iteration can follow this use. */
  leavesLoop: boolean;
  callee: string | null;
  /** A short plain phrase, such as "address kept in found". */
  note: string;
};

/** A call in Go. The span is that of the callee's name. Builtins and conversions to predeclared types are not calls. */
export type Call = Span & {
  name: string;
  /** Null when unknown, as when a slice is spread. */
  arity: number | null;
  /** The arguments that carry the variable or its address. The receiver is -1. */
  argumentIndexes: number[];
};
