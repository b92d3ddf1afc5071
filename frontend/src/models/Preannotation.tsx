import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { answer, api } from "../api/client";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJob } from "../jobs/useJob";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Select, TextField } from "../ui/fields";
import { Notice } from "../ui/notices";
import { useT } from "./messages";
import { useClusterNames } from "./queries";

export function Preannotation() {
  const t = useT();
  const project = useProject().name;
  const [cluster, setCluster] = useState("");
  const [wanted, setWanted] = useState<string>();
  const clusters = useClusterNames(wanted || undefined);
  const start = useMutation({
    mutationFn: () => {
      const params = { path: { project }, query: { cluster: Number(cluster) || undefined } };
      return answer(api.POST("/api/v1/projects/{project}/preannotate", { params }));
    },
  });
  const job = useJob(start.data?.job);
  return (
    <section className="card stack">
      <h2>{t("preannotate")}</h2>
      <p className="muted">
        {t("preannotateAbout")} {t("ownModel")}
      </p>
      <div className="row bottom">
        {(wanted !== undefined || clusters.count > clusters.results.length) && (
          <TextField
            label={t("findCluster")}
            type="search"
            maxLength={200}
            value={wanted ?? ""}
            onChange={(event) => {
              setWanted(event.target.value);
              setCluster("");
            }}
          />
        )}
        <Select label={t("scope")} value={cluster} onChange={(event) => setCluster(event.target.value)}>
          <option value="">{t("wholeProject")}</option>
          {clusters.results.map(({ number, name }) => (
            <option key={number} value={number}>
              {name}
            </option>
          ))}
        </Select>
        <Button disabled={start.isPending || isActive(job)} onClick={() => start.mutate()}>
          {t("preannotate")}
        </Button>
      </div>
      <JobProgress job={job} label={t("preannotate")} />
      {job?.state === "done" && <Notice tone="good">{t("preannotated", job.result as Record<string, number>)}</Notice>}
    </section>
  );
}
