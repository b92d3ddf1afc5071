import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { answer, api, type Schemas } from "../api/client";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJob } from "../jobs/useJob";
import { projectPath, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { ErrorNotice, Notice } from "../ui/notices";
import { Page } from "../ui/Page";
import { Counted } from "./Counted";
import styles from "./exchange.module.css";
import { FORMATS, useFormatText } from "./formats";
import { LayerChoice } from "./LayerChoice";
import { useT } from "./messages";

type Request = Required<Schemas["ExportRequest"]>;
type Result = { name: string; records: number; losses: Schemas["LeftAlone"][] };

export default function ExportPage() {
  const t = useT();
  const formatText = useFormatText();
  const { name: project, role } = useProject();
  const path = { params: { path: { project } } };
  const [request, setRequest] = useState<Request>({ format: "jsonl", clusters: [], annotators: [], finished: [], chains: "all" });
  const choices = useQuery({
    queryKey: ["export-choices", project],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/exports", path)),
  });
  const hasChains = /^(conll|corefud)/.test(request.format);
  const starting = useMutation({
    mutationFn: () => answer(api.POST("/api/v1/projects/{project}/exports", { ...path, body: { ...request, chains: hasChains ? request.chains : "all" } })),
    meta: { showsError: true },
  });
  const address = `/api/v1${projectPath(project, "exports", starting.data?.job ?? "")}`;
  const job = useJob(starting.data?.job, ({ state, result }) => {
    if (state === "done" && (result as Result).records > 0) Object.assign(document.createElement("a"), { href: address, download: "" }).click();
  });
  const result = job?.state === "done" ? (job.result as Result) : null;

  function change(changed: Partial<Request>) {
    setRequest({ ...request, ...changed });
    if (!isActive(job)) starting.reset();
  }

  return (
    <Page title={t("exportTitle")} lead={role !== "annotator" && <Link to={projectPath(project, "releases")}>{t("forTraining")}</Link>}>
      <form
        className={styles.sides}
        onSubmit={(event) => {
          event.preventDefault();
          starting.mutate();
        }}
      >
        <fieldset className={styles.plain}>
          <legend>{t("format")}</legend>
          <div className={styles.formats}>
            {FORMATS.map((format) => (
              <label key={format}>
                <input type="radio" name="format" checked={request.format === format} onChange={() => change({ format })} />
                <strong>{formatText(format)}</strong>
                <small>{formatText(`${format}-hint`)}</small>
              </label>
            ))}
          </div>
        </fieldset>
        <div className="stack">
          {(["clusters", "annotators"] as const).map((filter) => (
            <Select
              key={filter}
              label={t(filter === "clusters" ? "cluster" : "annotator")}
              value={request[filter][0] ?? ""}
              onChange={({ target }) => change({ [filter]: target.value ? [target.value] : [] })}
            >
              <option value="">{t("all")}</option>
              {choices.data?.[filter].map((name) => (
                <option key={name} value={name}>
                  {name}
                </option>
              ))}
            </Select>
          ))}
          {hasChains && (
            <Select label={t("chains")} value={request.chains} onChange={({ target }) => change({ chains: target.value as Request["chains"] })}>
              {(["all", "events", "entities"] as const).map((chains) => (
                <option key={chains} value={chains}>
                  {t(`chains_${chains}`)}
                </option>
              ))}
            </Select>
          )}
          <LayerChoice legend={t("onlyFinished")} chosen={request.finished} onChange={(finished) => change({ finished })} />
          <div className="row">
            <Button type="submit" variant="primary" disabled={starting.isPending || isActive(job)}>
              {t("export")}
            </Button>
          </div>
          <ErrorNotice error={starting.error} />
          <JobProgress job={job} label={t("exporting")} />
          {result?.records === 0 && <Notice tone="warning">{t("nothingMatches")}</Notice>}
          {result && result.records > 0 && (
            <Notice tone="good">
              <p role="status">
                {t("exported", { count: result.records })}{" "}
                <a href={address} download>
                  {result.name}
                </a>
              </p>
            </Notice>
          )}
          {result && <Counted title={t("notHeld")} entries={result.losses} />}
        </div>
      </form>
    </Page>
  );
}
