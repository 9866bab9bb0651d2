import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import type { ImportFile } from "@/lib/formats/read-file";
import { validate } from "@/lib/validate";
import { codeOptions, importFiles } from "./import-files";
import { requireImportAccess } from "./target-project";

export const uploadQuery = codeOptions.extend({
  name: z.string().max(255).default("upload").describe("What to call the file in the list of failures"),
  public: z.stringbool().default(false).describe("Confirms that anyone may read this code"),
});

export async function importUpload(
  caller: Caller,
  slug: string,
  input: unknown,
  body: Omit<ImportFile, "name">,
) {
  await requireImportAccess(caller, slug);
  const { name, public: confirmsPublic, ...code } = validate(uploadQuery, input);
  return importFiles(caller, { slug, confirmsPublic, ...code }, [{ name, ...body }]);
}
