export type Progress = { label: string; done: number; total: number };
export type ReportProgress = (progress: Progress) => void;

/** Only XMLHttpRequest reports an upload's progress. */
export function upload<Answer>(
  path: string,
  body: FormData | string,
  onProgress?: (sent: { done: number; total: number }) => void,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => onProgress?.({ done: loaded, total });
    request.onerror = () =>
      reject(
        new Error("A file could not be read, or the connection was lost. Importing it again is harmless."),
      );
    request.onload = () => {
      if (request.status >= 200 && request.status < 300) resolve(request.response);
      else reject(new Error(request.response?.error?.message ?? `The server answered ${request.status}.`));
    };
    request.send(body);
  });
}
