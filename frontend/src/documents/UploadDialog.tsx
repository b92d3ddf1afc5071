import { useRef } from "react";

import { JobProgress } from "../jobs/JobProgress";
import type { Job } from "../jobs/useJob";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { ErrorNotice, Notice } from "../ui/notices";
import styles from "./documents.module.css";
import { useT } from "./messages";
import type { Upload, Uploads } from "./uploads";

type Report = Record<"documents" | "annotations" | "suggestions", number> & {
  left_alone: { reason: string; count: number; examples: string[] }[];
};

export function UploadDialog({ uploads, onClose }: { uploads: Uploads; onClose: () => void }) {
  const t = useT();
  const form = useRef<HTMLFormElement>(null);
  const start = (files: File[]) => void uploads.start(files, new FormData(form.current!));
  const chosen = uploads.list.filter(({ stage }) => stage === "chosen").map(({ file }) => file);
  return (
    <Dialog title={t("uploadTitle")} onClose={onClose} wide>
      <form
        ref={form}
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          start(chosen);
        }}
      >
        <label className={styles.drop}>
          <input
            type="file"
            multiple
            className="visually-hidden"
            onChange={({ target }) => {
              uploads.add([...target.files!]);
              target.value = "";
            }}
          />
          <strong>{t("drop")}</strong>
          <small>{t("wholeOrNot")}</small>
        </label>
        <div className="columns">
          <TextField name="encoding" label={t("encoding")} hint={t("encodingHint")} placeholder="utf-8" list="encodings" />
          <TextField name="annotator" label={t("annotator")} hint={t("annotatorHint")} autoComplete="off" />
        </div>
        <datalist id="encodings">
          {["windows-1252", "iso-8859-15", "mac-roman", "utf-16"].map((encoding) => (
            <option key={encoding} value={encoding} />
          ))}
        </datalist>
        <ul className={styles.uploads} aria-label={t("files")} hidden={uploads.list.length === 0}>
          {uploads.list.map((upload, index) => (
            <li key={index}>
              <strong>{upload.file.name}</strong>
              <Stage upload={upload} uploads={uploads} />
              {(upload.stage === "refused" || (upload.stage === "ended" && upload.job.state !== "done")) && (
                <Button small onClick={() => start([upload.file])}>
                  {t("again")}
                </Button>
              )}
            </li>
          ))}
        </ul>
        <div className="row">
          <Button type="submit" variant="primary" disabled={chosen.length === 0}>
            {t("import")}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

function Stage({ upload, uploads }: { upload: Upload; uploads: Uploads }) {
  const t = useT();
  const { name } = upload.file;
  const waiting = <small>{t("waiting")}</small>;
  switch (upload.stage) {
    case "chosen":
      return (
        <Button small variant="quiet" aria-label={t("remove", { name })} onClick={() => uploads.remove(upload.file)}>
          ✕
        </Button>
      );
    case "waiting":
      return waiting;
    case "sending":
      return (
        <div className="row">
          <progress className="grow" aria-label={t("sending", { name })} value={upload.share} />
          <Button small onClick={upload.abort}>
            {t("cancel")}
          </Button>
        </div>
      );
    case "refused":
      return <ErrorNotice error={upload.error} />;
    case "importing":
      return uploads.running?.id === upload.job ? <JobProgress job={uploads.running} label={t("importing", { name })} /> : waiting;
    case "ended":
      return upload.job.state === "done" ? <Added job={upload.job} /> : <JobProgress job={upload.job} label={name} />;
  }
}

function Added({ job }: { job: Job }) {
  const t = useT();
  const report = job.result as Report;
  const parts = (["documents", "annotations", "suggestions"] as const).map((kind) => [kind, t(kind, { count: report[kind] })]);
  return (
    <Notice tone="good">
      <p role="status">{t("added", Object.fromEntries(parts))}</p>
      {report.left_alone.map(({ reason, count, examples }) => (
        <p key={reason}>
          {t("leftAlone")}, <span lang="en">{reason}</span>: {count} ({examples.join(", ")})
        </p>
      ))}
    </Notice>
  );
}
