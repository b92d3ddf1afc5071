import { queryOptions, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, type LoaderFunctionArgs } from "react-router";

import { LAYERS, type Layer } from "../annotation/record";
import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJob } from "../jobs/useJob";
import { projectPath, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Checkbox, TextField } from "../ui/fields";
import { Empty, ErrorNotice, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { LayerChoice } from "./LayerChoice";
import { useT } from "./messages";
import { ReleaseCard } from "./ReleaseCard";

function releasesQuery(project: string) {
  return queryOptions({
    queryKey: ["releases", project],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/releases", { params: { path: { project } } })),
  });
}

export function loader({ params }: LoaderFunctionArgs) {
  void queryClient.prefetchQuery(releasesQuery(params.project!));
}

export default function ReleasesPage() {
  const t = useT();
  const project = useProject();
  const releases = useQuery(releasesQuery(project.name));
  const [isAsking, setAsking] = useState(false);
  const mayRelease = project.role === "admin" || project.role === "curator";
  const actions = (
    <>
      <Link className="button" to={projectPath(project.name, "export")}>
        {t("otherFormats")}
      </Link>
      {mayRelease && !isAsking && (
        <Button variant="primary" onClick={() => setAsking(true)}>
          {t("newRelease")}
        </Button>
      )}
    </>
  );
  return (
    <Page title={t("releases")} lead={t("releasesLead")} actions={actions}>
      <Loaded query={releases}>
        {({ results }) => (
          <>
            {isAsking && <NewRelease earlier={results} onDone={() => setAsking(false)} />}
            {results.map((release, index) => (
              <ReleaseCard key={release.name} release={release} isNewest={index === 0} />
            ))}
            {results.length === 0 && !isAsking && (
              <Empty title={t("noReleases")}>
                <p>{t("whatIsTaken")}</p>
              </Empty>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function NewRelease({ earlier, onDone }: { earlier: Schemas["ReleaseOut"][]; onDone: () => void }) {
  const t = useT();
  const project = useProject().name;
  const [name, setName] = useState(`v${earlier.length + 1}`);
  const [layers, setLayers] = useState<Layer[]>(earlier[0]?.card.layers ?? LAYERS.slice(0, 2));
  const [withText, setWithText] = useState(true);
  const starting = useMutation({
    mutationFn: () =>
      answer(api.POST("/api/v1/projects/{project}/releases", { params: { path: { project } }, body: { name, layers, with_text: withText } })),
    meta: { showsError: true },
  });
  const job = useJob(starting.data?.job, ({ state }) => {
    if (state === "done") void queryClient.invalidateQueries(releasesQuery(project)).then(onDone);
  });
  const isBusy = starting.isPending || isActive(job);
  return (
    <form
      className="card stack"
      aria-labelledby="new-release"
      onSubmit={(event) => {
        event.preventDefault();
        starting.mutate();
      }}
    >
      <h2 id="new-release">{t("newRelease")}</h2>
      <p className="muted">{t("whatIsTaken")}</p>
      <div className="row">
        <TextField label={t("name")} hint={t("nameHint")} required autoFocus value={name} onChange={({ target }) => setName(target.value)} />
      </div>
      <LayerChoice legend={t("mustHaveFinished")} chosen={layers} onChange={setLayers} />
      <Checkbox label={t("withoutText")} hint={t("withoutTextHint")} checked={!withText} onChange={({ target }) => setWithText(!target.checked)} />
      <ErrorNotice error={starting.error} />
      <JobProgress job={job} label={t("releasing")} />
      <div className="row">
        <Button type="submit" variant="primary" disabled={isBusy || layers.length === 0}>
          {t("makeRelease")}
        </Button>
        {!isBusy && <Button onClick={onDone}>{t("cancel")}</Button>}
      </div>
    </form>
  );
}
