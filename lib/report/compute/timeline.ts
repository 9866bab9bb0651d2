const DAY = 86_400_000;
const MOST_POINTS = 60;

/** Totals at the end of a day, in UTC. */
export type Point<Name extends string> = { date: string } & Record<Name, number>;

/** Running totals of things that each happened at some time. */
export class Timeline<Name extends string> {
  readonly #days = new Map<number, Record<Name, number>>();
  readonly #today: number;

  constructor(
    private readonly none: Record<Name, number>,
    now: Date,
  ) {
    this.#today = Math.floor(now.getTime() / DAY);
  }

  /** `time` is in milliseconds. One in the future counts as today. */
  add(name: Name, time: number, amount = 1): void {
    const day = Math.min(this.#today, Math.floor(time / DAY));
    const totals = this.#days.get(day) ?? { ...this.none };
    this.#days.set(day, totals);
    totals[name] += amount;
  }

  /** Evenly spaced, from a point before the first change up to today. */
  points(): Point<Name>[] {
    if (this.#days.size === 0) return [];
    const span = this.#today - Math.min(...this.#days.keys()) + 1;
    const step = Math.ceil(span / MOST_POINTS);
    const totals = { ...this.none };
    const points: Point<Name>[] = [];
    for (let end = this.#today - Math.ceil(span / step) * step; end <= this.#today; end += step) {
      for (let day = end - step + 1; day <= end; day++) {
        for (const name in totals) totals[name] += this.#days.get(day)?.[name] ?? 0;
      }
      points.push({ date: new Date(end * DAY).toISOString().slice(0, 10), ...totals });
    }
    return points;
  }
}
