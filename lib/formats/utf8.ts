import { AppError } from "@/lib/errors";

const decoder = new TextDecoder("utf-8", { fatal: true });

/** Drops a byte-order mark. */
export function decodeUtf8(
  bytes: Uint8Array,
  advice = "Unpack it if it is compressed, or save it again as UTF-8.",
): string {
  try {
    return decoder.decode(bytes);
  } catch (cause) {
    throw new AppError("invalid_input", `It is not UTF-8 text. ${advice}`, { cause });
  }
}
