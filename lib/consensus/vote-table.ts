import { AppError } from "@/lib/errors";
import { addAt, intAt } from "./vectors";

export interface Vote {
  item: string;
  reviewer: string;
  label: string;
}

/**
 * Votes as integers, in one canonical order: by item, then by reviewer. Floating-point sums depend on
 * their order, so this is what makes a fit exactly the same however its votes were listed.
 */
export interface VoteTable {
  items: string[];
  reviewers: string[];
  labels: string[];
  /** Item `i` has the votes from `firstVote[i]` up to `firstVote[i + 1]`. */
  firstVote: Int32Array;
  reviewerOf: Int32Array;
  labelOf: Int32Array;
  /** How many times a reviewer gave one item different labels. */
  contradictions: number;
}

/** The model grows with the square of the number of labels. */
const MAX_LABELS = 2000;

/** Repeats count once. Contradictory rows cancel out, since only their order could choose between them. */
export function tabulateVotes(votes: Iterable<Vote>, knownLabels: Iterable<string> = []): VoteTable {
  const { items, reviewers, labels } = encode(votes, knownLabels);
  const size = labels.names.length;
  if (size > MAX_LABELS) {
    throw new AppError(
      "invalid_input",
      `There are ${size} different labels, and the limit is ${MAX_LABELS}.`,
    );
  }
  const { pairs, ends } = sortByItem(items, reviewers, labels);

  const firstVote = new Int32Array(items.names.length + 1);
  const reviewerOf = new Int32Array(pairs.length);
  const labelOf = new Int32Array(pairs.length);
  let kept = 0;
  let contradictions = 0;
  for (let item = 0, position = 0; item < items.names.length; item++) {
    const end = intAt(ends, item);
    sortRange(pairs, position, end);
    while (position < end) {
      const pair = intAt(pairs, position);
      const label = pair % size;
      while (position < end && intAt(pairs, position) < pair - label + size) position++;
      if (intAt(pairs, position - 1) === pair) {
        reviewerOf[kept] = (pair - label) / size;
        labelOf[kept++] = label;
      } else {
        contradictions++;
      }
    }
    firstVote[item + 1] = kept;
  }
  return {
    items: items.names,
    reviewers: reviewers.names,
    labels: labels.names,
    firstVote,
    reviewerOf: reviewerOf.subarray(0, kept),
    labelOf: labelOf.subarray(0, kept),
    contradictions,
  };
}

export function voteCountOf(table: VoteTable, item: number): number {
  return intAt(table.firstVote, item + 1) - intAt(table.firstVote, item);
}

/** One row per item: the share of its votes that each label got. */
export function voteShares(table: VoteTable): Float64Array {
  const size = table.labels.length;
  const shares = new Float64Array(table.items.length * size);
  for (let item = 0; item < table.items.length; item++) {
    const share = 1 / voteCountOf(table, item);
    for (let vote = intAt(table.firstVote, item); vote < intAt(table.firstVote, item + 1); vote++) {
      addAt(shares, item * size + intAt(table.labelOf, vote), share);
    }
  }
  return shares;
}

interface Column {
  names: string[];
  /** For each vote, its name's position in `names`. */
  codes: Int32Array;
}

/** In one pass, so that the votes need never be in memory as objects. */
function encode(votes: Iterable<Vote>, knownLabels: Iterable<string>) {
  const [items, reviewers, labels] = [new Encoder(), new Encoder(), new Encoder(knownLabels)];
  for (const { item, reviewer, label } of votes) {
    items.add(item);
    reviewers.add(reviewer);
    labels.add(label);
  }
  return { items: items.finish(), reviewers: reviewers.finish(), labels: labels.finish() };
}

/** Numbers a column's names: those in `leading` as they come, then the rest in sorted order. */
class Encoder {
  readonly #arrival: Map<string, number>;
  readonly #leadingCount: number;
  #codes = new Int32Array(1024);
  #length = 0;

  constructor(leading: Iterable<string> = []) {
    this.#arrival = new Map([...new Set(leading)].map((name, index) => [name, index]));
    this.#leadingCount = this.#arrival.size;
  }

  add(name: string): void {
    let code = this.#arrival.get(name);
    if (code === undefined) {
      code = this.#arrival.size;
      this.#arrival.set(name, code);
    }
    if (this.#length === this.#codes.length) {
      const grown = new Int32Array(2 * this.#length);
      grown.set(this.#codes);
      this.#codes = grown;
    }
    this.#codes[this.#length++] = code;
  }

  finish(): Column {
    const arrived = [...this.#arrival.keys()];
    const names = arrived.slice(0, this.#leadingCount).concat(arrived.slice(this.#leadingCount).sort());
    const rank = new Int32Array(names.length);
    names.forEach((name, index) => {
      rank[this.#arrival.get(name) ?? 0] = index;
    });
    const codes = this.#codes.subarray(0, this.#length);
    for (let vote = 0; vote < codes.length; vote++) codes[vote] = intAt(rank, intAt(codes, vote));
    return { names, codes };
  }
}

/** A counting sort by item. Each vote becomes one number, which orders it by reviewer and then by label. */
function sortByItem(items: Column, reviewers: Column, labels: Column) {
  const next = new Int32Array(items.names.length + 1);
  for (const item of items.codes) next[item + 1] = intAt(next, item + 1) + 1;
  for (let item = 1; item < next.length; item++) next[item] = intAt(next, item) + intAt(next, item - 1);
  const pairs = new Int32Array(items.codes.length);
  for (let vote = 0; vote < pairs.length; vote++) {
    const item = intAt(items.codes, vote);
    pairs[intAt(next, item)] = intAt(reviewers.codes, vote) * labels.names.length + intAt(labels.codes, vote);
    next[item] = intAt(next, item) + 1;
  }
  return { pairs, ends: next };
}

const SHORT_RANGE = 16;

/** Most items have a few votes, which insertion sorts faster than the built-in sort can start. */
function sortRange(values: Int32Array, start: number, end: number): void {
  if (end - start > SHORT_RANGE) {
    values.subarray(start, end).sort();
    return;
  }
  for (let index = start + 1; index < end; index++) {
    const value = intAt(values, index);
    let hole = index;
    for (; hole > start && intAt(values, hole - 1) > value; hole--) values[hole] = intAt(values, hole - 1);
    values[hole] = value;
  }
}
