// The audit's rounds as a table, with a row for each round and each item that it is about.
import type { Round } from "@/lib/consensus/rounds";
import { AppError } from "@/lib/errors";
import { csvTable } from "./csv";
import { readRows } from "./csv-table";

const NAMES = ["round", "item", "prediction", "place", "passed_over"];
const COLUMNS = NAMES.map((name, index) => ({ name, mayBeEmpty: index > 1 }));

/** Only `items` get rows. One that was set aside has no prediction, and one that was not drawn no place. */
export function writeRoundsCsv(rounds: readonly Round[], items: readonly string[]): string {
  const rows = rounds.flatMap((round, index) =>
    items.filter((id) => round.frame.has(id) || round.setAside.has(id)).map((id) => ({ round, index, id })),
  );
  return csvTable(NAMES, rows, ({ round: { frame, draw }, index, id }) => [
    index + 1,
    id,
    frame.get(id) ?? null,
    draw.get(id)?.place ?? null,
    draw.get(id)?.isPassedOver ?? null,
  ]);
}

const emptyRound = () => ({ frame: new Map(), setAside: new Set<string>(), draw: new Map() }) satisfies Round;

export function readRoundsCsv(bytes: Uint8Array): Round[] {
  const rounds = new Map<string, ReturnType<typeof emptyRound>>();
  readRows(bytes, COLUMNS, ([name = "", item = "", prediction = "", place = "", passedOver = ""], line) => {
    if (![prediction, place].every((text) => Number.isFinite(Number(text))))
      throw new AppError("invalid_input", `Line ${line} has a prediction or a place that is not a number.`);
    const round = rounds.get(name) ?? emptyRound();
    rounds.set(name, round);
    if (prediction === "") return void round.setAside.add(item);
    round.frame.set(item, Number(prediction));
    if (place !== "")
      round.draw.set(item, { place: Number(place), isPassedOver: /^true$/i.test(passedOver) });
  });
  return [...rounds.values()];
}
