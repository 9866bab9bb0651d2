// How the drop zone sends a folder of source. A batch is one request, so the limit on all requests is enough.
import { beginUpload, uploadTexts } from "@/lib/ingest/source/upload-source";
import { jsonBody } from "./request-body";
import { route } from "./route";

/** The largest file with every character escaped, or a manifest of the most files. */
const MOST_BYTES = 32 * 1024 * 1024;

export const SOURCE_UPLOAD_ROUTES = [
  route("POST", "/api/ui/projects/:project/source/manifests", {
    handle: ({ caller, project, query, request }) =>
      beginUpload(caller, project, query, () => jsonBody(request, MOST_BYTES)),
  }),
  route("POST", "/api/ui/projects/:project/source/texts", {
    handle: ({ caller, project, request }) =>
      uploadTexts(caller, project, () => jsonBody(request, MOST_BYTES)),
  }),
];
