import { RequestError } from "@/components/ui/request";

export type Progress = { label: string; done: number; total: number };
export type ReportProgress = (progress: Progress) => void;

/** To someone who is signed out, a private project does not exist. */
const SIGNED_OUT =
  "You were signed out, or the project is no longer open to you. Sign in, and choose the files again.";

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
      const { status, response } = request;
      if (status >= 200 && status < 300) return resolve(response);
      const message = [401, 404].includes(status) ? SIGNED_OUT : response?.error?.message;
      reject(new RequestError(message ?? `The server answered ${status}.`, status));
    };
    request.send(body);
  });
}
