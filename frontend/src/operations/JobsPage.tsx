import { useMutation, useQuery } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { useFormat } from "../i18n/format";
import { JobProgress } from "../jobs/JobProgress";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Empty, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { Table } from "../ui/Table";
import { useKindName, useT } from "./messages";
import styles from "./operations.module.css";

const TONES = { done: "good", failed: "error", cancelled: "" };

export default function JobsPage() {
  const t = useT();
  const project = useProject().name;
  const jobs = useQuery({
    queryKey: ["jobs", project],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/jobs", { params: { path: { project } } })),
    refetchInterval: 2000,
  });
  return (
    <Page title={t("title")} lead={t("lead")}>
      <Loaded query={jobs}>
        {({ results, workers }) => (
          <>
            {results.length ? <Jobs rows={results} /> : <Empty title={t("none")} />}
            {workers.length > 0 && <Workers workers={workers} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Jobs({ rows }: { rows: Schemas["JobRow"][] }) {
  const t = useT();
  const kindName = useKindName();
  const { moment } = useFormat();
  return (
    <Table label={t("title")}>
      <thead>
        <tr>
          {(["job", "by", "when", "state"] as const).map((column) => (
            <th key={column}>{t(column)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.job.id} className={styles.job}>
            <th scope="row">
              {kindName(row.job.kind)} <span className="muted">#{row.job.id}</span>
            </th>
            <td>{row.by ?? "–"}</td>
            <td>{moment(row.created_at)}</td>
            <td>
              <State {...row} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function State({ job, can_be_retried }: Schemas["JobRow"]) {
  const t = useT();
  const kindName = useKindName();
  const project = useProject().name;
  const retry = useMutation({
    mutationFn: () => api.POST("/api/v1/projects/{project}/jobs/{job}/retry", { params: { path: { project, job: job.id } } }),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ["jobs"] }),
  });
  if (job.state === "queued" || job.state === "running") return <JobProgress job={job} label={kindName(job.kind)} />;
  return (
    <div className="row">
      <span className={`badge ${TONES[job.state]}`}>{t(job.state)}</span>
      <span className="grow">{job.error}</span>
      {can_be_retried && (
        <Button small disabled={retry.isPending} onClick={() => retry.mutate()}>
          {t("retry")}
        </Button>
      )}
    </div>
  );
}

function Workers({ workers }: { workers: Schemas["WorkerOut"][] }) {
  const t = useT();
  const { moment } = useFormat();
  return (
    <>
      <h2>{t("workers")}</h2>
      <Table label={t("workers")}>
        <thead>
          <tr>
            {(["worker", "queues", "device", "seen"] as const).map((column) => (
              <th key={column}>{t(column)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {workers.map((worker) => (
            <tr key={worker.name}>
              <th scope="row">{worker.name}</th>
              <td>{worker.queues.map((queue) => t(queue)).join("; ")}</td>
              <td>{worker.device ?? "–"}</td>
              <td>{moment(worker.seen_at)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </>
  );
}
