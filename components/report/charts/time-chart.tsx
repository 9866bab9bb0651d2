import { scaleLinear, scaleUtc } from "d3-scale";
import { area, line } from "d3-shape";
import type { Point } from "@/lib/report/compute/timeline";
import { Plot, Stretched } from "./plot";

const YEAR = 365 * 86_400_000;

const COLOURS = {
  muted: { fill: "fill-muted/15", stroke: "stroke-muted", border: "border-muted" },
  accent: { fill: "fill-accent/15", stroke: "stroke-accent", border: "border-accent" },
  bug: { fill: "fill-bug/15", stroke: "stroke-bug", border: "border-bug" },
  good: { fill: "fill-good/15", stroke: "stroke-good", border: "border-good" },
};

type Series<Name> = { of: Name; name: string; colour: keyof typeof COLOURS };

type Props<Name extends string> = {
  label: string;
  points: Point<Name>[];
  dashed: Series<Name>;
  filled: Series<Name>;
};

/** Two counts over time, which differ in more than their colour. */
export function TimeChart<Name extends string>({ label, points, dashed, filled }: Props<Name>) {
  const dates = points.map(({ date }) => new Date(date));
  const [first = new Date(), last = first] = [dates[0], dates.at(-1)];
  const highest = Math.max(4, ...points.flatMap((point) => [point[dashed.of], point[filled.of]]));
  const x = scaleUtc([first, last], [0, 100]);
  const y = scaleLinear([0, highest], [100, 0]).nice(4);
  const across = (point: Point<Name>) => x(new Date(point.date));
  const heightOf = (series: Series<Name>) => (point: Point<Name>) => y(point[series.of]);

  const parts = +last - +first > YEAR ? ({ year: "2-digit" } as const) : ({ day: "numeric" } as const);
  const labelled = new Set([0, 1, 2, 3].map((third) => Math.round((third * (dates.length - 1)) / 3)));
  return (
    <div>
      <Plot
        label={label}
        across={dates
          .filter((_, index) => labelled.has(index))
          .map((date) => ({
            at: x(date),
            text: date.toLocaleDateString("en-GB", { ...parts, month: "short", timeZone: "UTC" }),
          }))}
        up={y
          .ticks(4)
          .map((count) => ({ at: y(count), text: count.toLocaleString("en-US", { notation: "compact" }) }))}
      >
        <Stretched>
          <path
            d={area(across, 100, heightOf(filled))(points) ?? ""}
            className={COLOURS[filled.colour].fill}
          />
          <path
            d={line(across, heightOf(dashed))(points) ?? ""}
            strokeWidth={1.5}
            strokeDasharray="4 3"
            className={`fill-none ${COLOURS[dashed.colour].stroke}`}
          />
          <path
            d={line(across, heightOf(filled))(points) ?? ""}
            strokeWidth={2}
            strokeLinejoin="round"
            className={`fill-none ${COLOURS[filled.colour].stroke}`}
          />
        </Stretched>
      </Plot>
      <p className="mt-1 flex justify-center gap-4 text-xs text-muted">
        <span className="flex items-center gap-1.5">
          <span className={`w-5 border-t-2 border-dashed ${COLOURS[dashed.colour].border}`} />
          {dashed.name}
        </span>
        <span className="flex items-center gap-1.5">
          <span className={`w-5 border-t-2 ${COLOURS[filled.colour].border}`} />
          {filled.name}
        </span>
      </p>
    </div>
  );
}
