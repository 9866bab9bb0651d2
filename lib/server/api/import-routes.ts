// How findings and their source come in, from the drop zone, the command or any other program.
import { gatePage, gateQuery } from "@/lib/finding/gate";
import { checkUploadGate } from "@/lib/ingest/check-gate";
import {
  beginUpload,
  manifestAnswer,
  manifestInput,
  manifestQuery,
  textsInput,
  uploadTexts,
} from "@/lib/ingest/source/upload-source";
import { importUpload, startUpload } from "@/lib/ingest/uploads/import-upload";
import { singleFileOptions, uploadOptions } from "@/lib/ingest/uploads/options";
import { importSummary, uploadStatus } from "@/lib/ingest/uploads/upload-status";
import { viewUpload } from "@/lib/ingest/uploads/view-upload";
import { formFiles } from "./form-files";
import { fileBody, jsonBody } from "./request-body";
import { route } from "./route";

const PROJECT = "/api/v1/projects/:project";
const KEY_HEADER = "Idempotency-Key";

/** The largest file with every character escaped, or a manifest of the most files. */
const MOST_SOURCE_BYTES = 32 * 1024 * 1024;

export const IMPORT_ROUTES = [
  route("POST", `${PROJECT}/imports`, {
    handle: ({ caller, project, query, request }) => importUpload(caller, project, query, fileBody(request)),
    forCi: true,
    describe: {
      summary: "Import a file, and wait for the end (maintainers)",
      query: singleFileOptions,
      body: "application/octet-stream",
      answer: importSummary,
    },
  }),
  route("POST", `${PROJECT}/uploads`, {
    handle: async ({ caller, project, query, request, headers }) => {
      const key = headers.get(KEY_HEADER) || undefined;
      const status = await startUpload(caller, project, query, (take) => formFiles(request, take), key);
      const location = `/api/v1/projects/${status.project}/uploads/${status.id}`;
      return Response.json(status, { status: 202, headers: { location } });
    },
    forCi: true,
    describe: {
      summary: "Start one import of a form's files (maintainers)",
      query: uploadOptions,
      headers: { [KEY_HEADER]: "Any text. The same request under the same key is no second import" },
      body: "multipart/form-data",
      answer: uploadStatus,
      status: 202,
    },
  }),
  route("GET", `${PROJECT}/uploads/:id`, {
    handle: ({ caller, project, id }) => viewUpload(caller, project, id),
    forCi: true,
    describe: { summary: "How far that import has come (maintainers)", answer: uploadStatus },
  }),
  route("GET", `${PROJECT}/uploads/:id/gate`, {
    handle: ({ caller, project, id, query }) => checkUploadGate(caller, project, id, query),
    forCi: true,
    describe: {
      summary: "The findings for which its runs fail a gate (maintainers)",
      query: gateQuery,
      answer: gatePage,
    },
  }),
  route("POST", `${PROJECT}/source/manifests`, {
    handle: ({ caller, project, query, request }) =>
      beginUpload(caller, project, query, () => jsonBody(request, MOST_SOURCE_BYTES)),
    forCi: true,
    describe: {
      summary: "List the source for an import, and learn which texts the project lacks (maintainers)",
      query: manifestQuery,
      body: manifestInput,
      answer: manifestAnswer,
    },
  }),
  route("POST", `${PROJECT}/source/texts`, {
    handle: ({ caller, project, request }) =>
      uploadTexts(caller, project, () => jsonBody(request, MOST_SOURCE_BYTES)),
    forCi: true,
    describe: { summary: "Send some of those texts (maintainers)", body: textsInput },
  }),
];
