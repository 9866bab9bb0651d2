import { formatRange, formatShare } from "@/components/report/format";
import type { Interval } from "@/lib/consensus/interval";
import { percent } from "./plot";

type Props = { interval: Interval; colour: string; hasAxis?: boolean; hasDot?: boolean };

const ANCHORS = { 0: "start", 25: "middle", 50: "middle", 75: "middle", 100: "end" } as const;

/** A share and its interval, on a scale from none to all. It only draws numbers that stand beside it. */
export function IntervalBar({
  interval: { estimate, low, high },
  colour,
  hasAxis = false,
  hasDot = true,
}: Props) {
  return (
    <svg aria-hidden="true" width="100%" height={hasAxis ? 34 : 14} className={`overflow-visible ${colour}`}>
      <rect y={6} width="100%" height={2} rx={1} className="fill-line" />
      {hasAxis &&
        Object.entries(ANCHORS).map(([at, anchor]) => (
          <text key={at} x={`${at}%`} y={31} textAnchor={anchor} className="fill-muted text-xs">
            {`${at}%`}
          </text>
        ))}
      <rect
        x={percent(low * 100)}
        y={2}
        width={percent((high - low) * 100)}
        height={10}
        rx={5}
        opacity={0.28}
      />
      {hasDot && <circle cx={percent(estimate * 100)} cy={7} r={4.5} />}
    </svg>
  );
}

/** For a table's cell: the bar beside its numbers, or above them where the cell is narrow. */
export function ShareCell({ interval, colour }: Pick<Props, "interval" | "colour">) {
  return (
    <div className="@container">
      <div className="grid items-center gap-x-3 @min-[12rem]:grid-cols-[1fr_6.75rem]">
        <IntervalBar interval={interval} colour={colour} />
        <span className="text-right whitespace-nowrap">
          {formatShare(interval.estimate)}
          <span className="inline-block w-16 text-xs text-muted">{` ${formatRange(interval)}`}</span>
        </span>
      </div>
    </div>
  );
}
