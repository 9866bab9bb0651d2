// A backup is gzipped JSON Lines. A line is either a marker, which is an array, or a row of the table last named.
import fs from "node:fs";
import readline from "node:readline";
import { pipeline } from "node:stream";
import zlib from "node:zlib";
import { z } from "zod";
import { AppError, messageOf } from "@/lib/errors";

export const SIGNATURE = "vetboard-backup";

const marker = z.union([
  z.tuple([
    z.literal(SIGNATURE),
    z.object({ migrations: z.array(z.object({ name: z.string(), checksum: z.string() })) }),
  ]),
  z.tuple([z.literal("table"), z.string().regex(/^\w+$/)]),
  z.tuple([z.literal("end"), z.object({ rows: z.int() })]),
]);
export type Marker = z.output<typeof marker>;

/** A row stays JSON text, since parsing it would round a big integer. */
type BackupLine = Marker | ["row", string];

/** Throws, at the latest after the last line, unless the file is a whole backup. */
export async function* readBackup(file: string): AsyncGenerator<BackupLine> {
  const input = pipeline(fs.createReadStream(file), zlib.createGunzip(), () => {});
  let last: BackupLine | undefined;
  let rows = 0;
  try {
    for await (const text of readline.createInterface({ input, crlfDelay: Infinity })) {
      const line: BackupLine = text.startsWith("{") ? ["row", text] : marker.parse(JSON.parse(text));
      const isInPlace = line[0] === SIGNATURE ? !last : last && last[0] !== "end";
      if (!isInPlace) throw new Error("its lines are out of order");
      if (line[0] === "end" && line[1].rows !== rows) throw new Error("rows are missing");
      if (line[0] === "row") rows++;
      last = line;
      yield line;
    }
    if (last?.[0] !== "end") throw new Error("it is cut short");
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? "it has a line that is not known" : messageOf(cause);
    const verdict = fs.existsSync(file) ? "is damaged, or is not a Vetboard backup" : "cannot be read";
    throw new AppError("invalid_input", `${file} ${verdict}: ${reason}.`, { cause });
  } finally {
    input.destroy();
  }
}
