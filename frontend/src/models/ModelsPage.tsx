import { useMutation } from "@tanstack/react-query";
import { lazy, Suspense } from "react";

import { answer, api } from "../api/client";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJob } from "../jobs/useJob";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { Loaded, Notice } from "../ui/notices";
import { Page } from "../ui/Page";
import { toast } from "../ui/toasts";
import { Layers } from "./Layers";
import { useT } from "./messages";
import { Preannotation } from "./Preannotation";
import { refreshModels, useModels, useModelSettings } from "./queries";
import { Versions } from "./Versions";

const LearningCurve = lazy(() => import("./LearningCurve"));

export default function ModelsPage() {
  const t = useT();
  const { name: project, role } = useProject();
  const models = useModels();
  const train = useMutation({
    mutationFn: () => answer(api.POST("/api/v1/projects/{project}/models/train", { params: { path: { project } } })),
  });
  const latest = models.data?.training ?? undefined;
  const followed = useJob(train.data?.job ?? (role !== "reader" && isActive(latest) ? latest?.id : null), refreshModels);
  const training = followed ?? (latest?.state === "failed" ? latest : undefined);
  const outcome = training?.result as { version: number; live: boolean } | null | undefined;
  const trainNow = role === "admin" && (
    <Button variant="primary" disabled={train.isPending || isActive(training)} onClick={() => train.mutate()}>
      {t("trainNow")}
    </Button>
  );
  return (
    <Page title={t("title")} lead={t("lead")} actions={trainNow}>
      <JobProgress job={training} label={t("training")} />
      {outcome && (
        <Notice tone={outcome.live ? "good" : undefined}>
          {t(outcome.live ? "trained" : "notBetter", { number: outcome.version })}
        </Notice>
      )}
      <Loaded query={models}>
        {(data) => (
          <>
            {!training && !Object.values(data.dev).some(Boolean) && <Notice>{t("noDev")}</Notice>}
            <Layers models={data} />
            {role === "admin" && (
              <div className="columns">
                <Preannotation />
                <Schedule trainAfter={data.train_after} />
              </div>
            )}
            {data.versions.length > 0 && (
              <Suspense>
                <LearningCurve versions={data.versions} />
              </Suspense>
            )}
            <Versions models={data} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Schedule({ trainAfter }: { trainAfter: number }) {
  const t = useT();
  const settings = useModelSettings();
  const save = (form: FormData) =>
    settings.mutate({ train_after: Number(form.get("after")) }, { onSuccess: () => toast(t("saved")) });
  return (
    <form className="card stack" action={save} key={trainAfter}>
      <h2>{t("training")}</h2>
      <TextField
        label={t("trainAfter")}
        hint={t("trainAfterHint")}
        name="after"
        type="number"
        min={0}
        defaultValue={trainAfter}
        required
      />
      <div>
        <Button type="submit">{t("save")}</Button>
      </div>
    </form>
  );
}
