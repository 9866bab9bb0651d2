import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { tidyName } from "./text";

/** Signed dockets, as one file for each delivery. */
export class DocketStore {
  constructor(private readonly folder: string) {}

  async read(name: string): Promise<Buffer> {
    const file = this.fileOf(name);
    return readFile(file);
  }

  async write(name: string, docket: Buffer): Promise<void> {
    await writeFile(this.fileOf(name), docket, { flag: "wx" });
  }

  private fileOf(name: string): string {
    return path.join(this.folder, tidyName(name));
  }
}
