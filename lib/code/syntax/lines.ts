/** The last index below `length` that passes a test, or 0. All that pass must come before all that fail. */
export function lastWhere(length: number, passes: (index: number) => boolean): number {
  let low = 0;
  let high = length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

export const lastAtOrBefore = (ascending: number[], value: number): number =>
  lastWhere(ascending.length, (index) => (ascending[index] as number) <= value);

/** Converts between offsets, and lines that count from 1. */
export class Lines {
  readonly #starts = [0];
  readonly #length: number;

  constructor(text: string) {
    this.#length = text.length;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
  }

  get count(): number {
    return this.#starts.length;
  }

  lineAt(offset: number): number {
    return lastAtOrBefore(this.#starts, offset) + 1;
  }

  startOf(line: number): number {
    return this.#starts[line - 1] ?? this.#length + 1;
  }

  placeAt(offset: number): { line: number; column: number } {
    const line = this.lineAt(offset);
    return { line, column: offset - this.startOf(line) + 1 };
  }
}
