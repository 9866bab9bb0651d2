import { z } from "zod";
import type { Caller } from "@/lib/accounts/access";
import type { ImportFile } from "@/lib/formats/read-file";
import { validate } from "@/lib/validate";
import { codeOptions, importFiles } from "./import-files";
import { sourceDigest, uploadedSource } from "./source/upload-source";
import { requireImportAccess } from "./target-project";

export const uploadQuery = codeOptions.extend({
  name: z.string().max(255).default("upload").describe("What to call the file in the list of failures"),
  public: z.stringbool().default(false).describe("Confirms that anyone may read this code"),
});

/** Only the site's own drop zone names an upload of source. */
const withSource = uploadQuery.extend({ source: sourceDigest.optional() });

export async function importUpload(
  caller: Caller,
  slug: string,
  input: unknown,
  body: Omit<ImportFile, "name">,
) {
  await requireImportAccess(caller, slug);
  const { name, public: confirmsPublic, source: digest, ...code } = validate(withSource, input);
  const source = digest === undefined ? undefined : await uploadedSource(slug, digest);
  return importFiles(caller, { slug, confirmsPublic, source, ...code }, [{ name, ...body }]);
}
