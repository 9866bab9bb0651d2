import fs from "node:fs";
import { AppError, messageOf } from "@/lib/errors";
import { settings } from "@/lib/settings";

/** Postgres makes its log in files of this size. */
const LEAST_ROOM_BYTES = 16 * 1024 * 1024;

/** On a full disk the embedded database may only drop its connections, so the disk itself is asked. */
export function diskFullError(cause: unknown): AppError | null {
  const { databaseUrl, dataDir } = settings();
  const disk = !databaseUrl && fs.existsSync(dataDir) ? fs.statfsSync(dataDir) : null;
  const isFull =
    /no space left on device/i.test(messageOf(cause)) ||
    (disk && disk.bavail * disk.bsize < LEAST_ROOM_BYTES);
  const message =
    "The database's disk is full. What was saved is safe, and it works again once there is room.";
  return isFull ? new AppError("unavailable", message, { cause }) : null;
}
