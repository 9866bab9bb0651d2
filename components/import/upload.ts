export type Progress = { label: string; done: number; total: number };
export type ReportProgress = (progress: Progress) => void;

/** Only XMLHttpRequest reports an upload's progress. The server imports as it reads, so that is the import's too. */
export function upload<Answer>(
  path: string,
  body: File | string,
  onProgress?: (bytes: number) => void,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onProgress?.(loaded);
    request.onerror = () =>
      reject(
        new Error("The file could not be read, or the connection was lost. Importing it again is harmless."),
      );
    request.onload = () => {
      if (request.status === 200 || request.status === 204) resolve(request.response);
      else reject(new Error(request.response?.error?.message ?? `The server answered ${request.status}.`));
    };
    request.send(body);
  });
}
