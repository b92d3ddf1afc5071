import { useEffect, useEffectEvent, useState } from "react";

import { csrfHeader, errorOf, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { type Job, useJob } from "../jobs/useJob";
import { projectPath } from "../shell/project";

export type Upload = { file: File } & (
  | { stage: "chosen" | "waiting" }
  | { stage: "sending"; share: number; abort: () => void }
  | { stage: "refused"; error: unknown }
  | { stage: "importing"; job: number }
  | { stage: "ended"; job: Job }
);

export type Uploads = ReturnType<typeof useUploads>;

/** Files on their way in. They are sent one after another, also when the dialog is closed meanwhile. */
export function useUploads(project: string) {
  const [list, setList] = useState<readonly Upload[]>([]);
  const put = (upload: Upload) => setList((all) => all.map((each) => (each.file === upload.file ? upload : each)));
  // A project's imports run one at a time, so following the first is enough.
  const first = list.find((each) => each.stage === "importing");
  const running = useJob(first?.job, (job) => {
    put({ file: first!.file, stage: "ended", job });
    void queryClient.invalidateQueries({ queryKey: ["documents", project] });
  });

  // With fetch there is no telling how much of a large file has been sent.
  function send(file: File, options: FormData) {
    const body = new FormData();
    for (const [name, value] of options) body.set(name, value);
    body.set("file", file);
    const request = new XMLHttpRequest();
    const sending = (share: number) => put({ file, stage: "sending", share, abort: () => request.abort() });
    request.open("POST", `/api/v1${projectPath(project, "imports")}`);
    for (const [name, value] of Object.entries(csrfHeader())) request.setRequestHeader(name, value);
    request.upload.onprogress = ({ loaded, total }) => sending(loaded / total);
    request.onabort = () => put({ file, stage: "chosen" });
    request.onerror = () => put({ file, stage: "refused", error: new TypeError("no answer") });
    request.onload = async () => {
      const response = new Response(request.responseText, { status: request.status });
      if (!response.ok) return put({ file, stage: "refused", error: await errorOf(response) });
      const { job }: Schemas["JobStarted"] = await response.json();
      put({ file, stage: "importing", job });
    };
    sending(0);
    request.send(body);
    return new Promise((resolve) => request.addEventListener("loadend", resolve));
  }

  return {
    list,
    running,
    add: (files: File[]) => setList((all) => [...all, ...files.map((file): Upload => ({ file, stage: "chosen" }))]),
    remove: (file: File) => setList((all) => all.filter((each) => each.file !== file)),
    async start(files: File[], options: FormData) {
      for (const file of files) put({ file, stage: "waiting" });
      for (const file of files) await send(file, options);
    },
  };
}

/** Files dropped anywhere in the window. */
export function useDroppedFiles(enabled: boolean, onDrop: (files: File[]) => void) {
  const dropped = useEffectEvent(onDrop);
  useEffect(() => {
    if (!enabled) return;
    function handle(event: DragEvent) {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") dropped([...event.dataTransfer.files]);
    }
    const leaving = new AbortController();
    for (const type of ["dragover", "drop"] as const) addEventListener(type, handle, { signal: leaving.signal });
    return () => leaving.abort();
  }, [enabled]);
}
