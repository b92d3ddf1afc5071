import { csrfHeader, errorOf, type Schemas } from "../api/client";
import { projectPath } from "../shell/project";

export const MAX_FILES = 500;

/** Sends files for a preview, and answers with that job's number. With fetch there is no telling how much has been sent. */
export function sendForPreview(project: string, files: File[], onProgress: (share: number) => void, signal: AbortSignal) {
  const body = new FormData();
  body.set("dry_run", "true");
  for (const file of files) body.append("file", file);
  const request = new XMLHttpRequest();
  request.open("POST", `/api/v1${projectPath(project, "imports")}`);
  for (const [name, value] of Object.entries(csrfHeader())) request.setRequestHeader(name, value);
  request.upload.addEventListener("progress", ({ loaded, total }) => onProgress(loaded / total));
  signal.addEventListener("abort", () => request.abort());
  return new Promise<number>((resolve, reject) => {
    request.addEventListener("abort", () => reject(signal.reason));
    request.addEventListener("error", () => reject(new TypeError("no answer")));
    request.addEventListener("load", async () => {
      const response = new Response(request.responseText, { status: request.status });
      if (!response.ok) return reject(await errorOf(response));
      const { job }: Schemas["JobStarted"] = await response.json();
      resolve(job);
    });
    request.send(body);
  });
}
