import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJob } from "../jobs/useJob";
import { projectPath, useProject } from "../shell/project";
import { NextSteps } from "../team/NextSteps";
import { Button } from "../ui/Button";
import { Notice } from "../ui/notices";
import { Counted } from "./Counted";
import styles from "./exchange.module.css";
import { ImportSettings, type Settings } from "./ImportSettings";
import type { Mapping } from "./mapping";
import { MappingTable } from "./MappingTable";
import { useT } from "./messages";
import { type Preview, PreviewSummary } from "./PreviewSummary";

type Report = Record<"documents" | "annotations" | "suggestions", number> & { left_alone: Schemas["LeftAlone"][] };

/** Uploaded files, tried again after each change, until they are imported. `upload` is the job of their first preview. */
export function Review({ upload, name, saved }: { upload: number; name: string; saved: Mapping }) {
  const t = useT();
  const project = useProject().name;
  const [settings, setSettings] = useState<Settings>({ headlines: true, mapping: saved });
  const [preview, setPreview] = useState<Preview>();
  const start = (body: Schemas["ImportAgain"]) =>
    answer(api.POST("/api/v1/projects/{project}/imports/{job}", { params: { path: { project, job: upload } }, body }));
  const trying = useMutation({ mutationFn: (next: Settings) => start({ ...next, dry_run: true }) });
  const importing = useMutation({ mutationFn: () => start(settings) });
  const trial = useJob(trying.isIdle ? upload : trying.data?.job, (job) => job.state === "done" && setPreview(job.result as Preview));
  const imported = useJob(importing.data?.job, () => void queryClient.invalidateQueries({ queryKey: ["documents", project] }));

  function change(changed: Partial<Settings>) {
    if (isActive(trial)) void api.POST("/api/v1/jobs/{job}/cancel", { params: { path: { job: trial!.id } } });
    setSettings({ ...settings, ...changed });
    importing.reset();
    trying.mutate({ ...settings, ...changed });
  }

  if (imported?.state === "done") return <Imported report={imported.result as Report} />;
  const isStoring = importing.isPending || isActive(imported) || (importing.isSuccess && !imported);
  const isReady = trial?.state === "done" && preview?.problems.length === 0;
  return (
    <>
      <section className="card stack" aria-labelledby="reviewed">
        <div className={styles.heading}>
          <h2 id="reviewed">{name}</h2>
          <Button variant="primary" disabled={!isReady || isStoring} onClick={() => importing.mutate()}>
            {t("import")}
          </Button>
        </div>
        {/* A short trial must not push the mapping about while it is being corrected. */}
        <div className={styles.progress}>
          <JobProgress job={imported ?? trial} label={t(imported ? "importing" : "reading", { name })} />
          {isReady && !imported && <p className="muted">{t("nothingStored")}</p>}
        </div>
        {preview && <PreviewSummary preview={preview} />}
        <fieldset className={styles.plain} disabled={isStoring}>
          <ImportSettings settings={settings} onChange={change} />
        </fieldset>
      </section>
      {preview && preview.found.length > 0 && (
        <fieldset className={styles.plain} disabled={isStoring}>
          <MappingTable preview={preview} mapping={settings.mapping} onChange={(mapping) => change({ mapping })} />
        </fieldset>
      )}
      {preview && <Counted title={t("wouldLeave")} entries={preview.left_alone} />}
    </>
  );
}

function Imported({ report }: { report: Report }) {
  const t = useT();
  const parts = (["documents", "annotations", "suggestions"] as const).map((kind) => [kind, t(kind, { count: report[kind] })]);
  return (
    <>
      <Notice tone="good">
        <p role="status">
          {t("added", Object.fromEntries(parts))} <Link to={projectPath(useProject().name)}>{t("toDocuments")}</Link>
        </p>
      </Notice>
      {report.documents > 0 && <NextSteps />}
      <Counted title={t("leftAlone")} entries={report.left_alone} />
    </>
  );
}
