import fs from "node:fs";
import zlib from "node:zlib";
import type { Keep } from "@/lib/formats/kept";
import { openNameless } from "./nameless-file";

/** Gives `work` a temporary file to keep data in. The file has no name, so not even a crash leaves it behind. */
export async function keepingOnDisk<Result>(work: (keep: Keep) => Promise<Result>): Promise<Result> {
  let file: number | undefined;
  let size = 0;
  const keep: Keep = (values) => {
    file ??= openNameless();
    const opened = file;
    // Each result repeats its rule's help.
    const bytes = zlib.deflateRawSync(JSON.stringify(values), { level: zlib.constants.Z_BEST_SPEED });
    const [position, length] = [size, bytes.length];
    fs.appendFileSync(opened, bytes);
    size += length;
    return () => {
      const stored = Buffer.allocUnsafe(length);
      fs.readSync(opened, stored, 0, length, position);
      return JSON.parse(zlib.inflateRawSync(stored).toString());
    };
  };
  try {
    return await work(keep);
  } finally {
    if (file !== undefined) fs.closeSync(file);
  }
}
