import type { ImportSummary } from "@/lib/ingest/summary";

/** Only XMLHttpRequest reports an upload's progress. The server imports as it reads, so that is the import's too. */
export function upload(
  path: string,
  file: File,
  onProgress: (bytes: number) => void,
): Promise<ImportSummary> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onerror = () =>
      reject(
        new Error("The file could not be read, or the connection was lost. Importing it again is harmless."),
      );
    request.onload = () => {
      if (request.status === 200) resolve(request.response);
      else reject(new Error(request.response?.error?.message ?? `The server answered ${request.status}.`));
    };
    request.send(file);
  });
}
