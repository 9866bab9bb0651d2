import { z } from "zod";
import { codeOptions } from "@/lib/ingest/import-files";
import { sourceDigest } from "@/lib/ingest/source/upload-source";
import { NAME_LENGTH } from "./receive-files";

export const uploadOptions = codeOptions.extend({
  partial: z
    .stringbool()
    .default(false)
    .describe("The run looked at only part of the code, so it closes nothing"),
  public: z.stringbool().default(false).describe("Confirms that anyone may read this code"),
  source: sourceDigest
    .optional()
    .describe("The code that the logs are about, as `source/manifests` named it"),
});
export type UploadOptions = z.output<typeof uploadOptions>;

export const singleFileOptions = uploadOptions.extend({
  name: z
    .string()
    .max(NAME_LENGTH)
    .default("upload")
    .describe("What to call the file in the list of failures"),
});
