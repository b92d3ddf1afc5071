import { useMutation } from "@tanstack/react-query";

import { api } from "../api/client";
import { useFormat } from "../i18n/format";
import { Button } from "../ui/Button";
import { Notice } from "../ui/notices";
import { useT } from "./messages";
import type { Job } from "./useJob";

/** A bar with a cancel button while a job runs, the reason if it failed, and nothing once it is done. */
export function JobProgress({ job, label }: { job: Job | undefined; label: string }) {
  const t = useT();
  const { percent } = useFormat();
  const cancel = useMutation({
    mutationFn: (id: number) => api.POST("/api/v1/jobs/{job}/cancel", { params: { path: { job: id } } }),
  });
  if (!job || job.state === "done") return null;
  if (job.state === "failed") return <Notice tone="error">{job.error}</Notice>;
  if (job.state === "cancelled") return <Notice>{t("cancelled")}</Notice>;
  return (
    <div className="row">
      <progress className="grow" aria-label={label} value={job.state === "running" ? job.progress : undefined} />
      <span className="muted">{job.state === "queued" ? t("queued") : percent(job.progress)}</span>
      <Button small disabled={cancel.variables === job.id && !cancel.isError} onClick={() => cancel.mutate(job.id)}>
        {t("cancel")}
      </Button>
    </div>
  );
}
