import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, type LoaderFunctionArgs } from "react-router";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { useFormat } from "../i18n/format";
import { JobProgress } from "../jobs/JobProgress";
import { isActive, useJob } from "../jobs/useJob";
import { projectPath, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Empty, ErrorNotice, Loaded, Notice } from "../ui/notices";
import { Page } from "../ui/Page";
import { BuildForm } from "./BuildForm";
import { BuildResult } from "./BuildResult";
import { ClusterList } from "./ClusterList";
import styles from "./clusters.module.css";
import { Histogram } from "./Histogram";
import { useT } from "./messages";
import { refreshClusters, statusQuery } from "./queries";

export function loader({ params }: LoaderFunctionArgs) {
  return queryClient.prefetchQuery(statusQuery(params.project!));
}

export default function ClustersPage() {
  const t = useT();
  const status = useQuery(statusQuery(useProject().name));
  return (
    <Page title={t("clusters")} lead={t("lead")}>
      <Loaded query={status}>{(data) => (data.overview.articles ? <Workshop status={data} /> : <NoArticles />)}</Loaded>
    </Page>
  );
}

function NoArticles() {
  const t = useT();
  const { name } = useProject();
  return (
    <Empty title={t("noArticles")}>
      <Link to={projectPath(name)}>{t("importFirst")}</Link>
    </Empty>
  );
}

function Workshop({ status: { overview, replaceable, job: latest } }: { status: Schemas["ClusterStatus"] }) {
  const t = useT();
  const { name: project, role } = useProject();
  const params = { path: { project } };
  const start = useMutation({
    mutationFn: (body: Schemas["BuildRequest"] | "offers") =>
      answer(
        body === "offers"
          ? api.POST("/api/v1/projects/{project}/clusters/offers", { params })
          : api.POST("/api/v1/projects/{project}/clusters/builds", { params, body }),
      ),
    onSuccess: () => refreshClusters(project),
    meta: { showsError: true },
  });
  const hasResult = Boolean(latest?.report ?? latest?.offered);
  const job = useJob(hasResult ? null : latest?.id, () => void refreshClusters(project));
  const busy = start.isPending || isActive(job);
  const isTrial = latest?.kind === "cluster_trial";
  return (
    <div className={role === "admin" ? styles.workshop : undefined}>
      {role === "admin" && (
        <div className="stack">
          <BuildForm initial={latest?.settings ?? {}} replaceable={replaceable} busy={busy} onStart={start.mutate} />
          {overview.clusters > 0 && overview.clustered < overview.articles && (
            <section className="card stack">
              <h2>{t("newArticles")}</h2>
              <p className="muted">{t("offerHint")}</p>
              <Button disabled={busy} onClick={() => start.mutate("offers")}>
                {t("offer")}
              </Button>
            </section>
          )}
        </div>
      )}
      <div className="stack">
        <ErrorNotice error={start.error} />
        <JobProgress job={job} label={t("working")} />
        <div role="status" className={styles.outcome}>
          {latest?.offered && (
            <Notice>{latest.offered.offers ? t("offered", { count: latest.offered.offers }) : t("noOffers")}</Notice>
          )}
          {latest?.report && (isTrial || start.isSuccess) && <BuildResult report={latest.report} isTrial={isTrial} />}
        </div>
        {overview.clusters > 0 && <Overview overview={overview} />}
        {overview.clusters > 0 && <ClusterList />}
        {!overview.clusters && !(isTrial && hasResult) && (
          <Empty title={t("noClusters")}>
            <p>{t("noClustersHint", { count: overview.articles })}</p>
          </Empty>
        )}
      </div>
    </div>
  );
}

function Overview({ overview }: { overview: Schemas["ClusterOverview"] }) {
  const t = useT();
  const { number } = useFormat();
  const figures = [
    [t("clusters"), overview.clusters],
    [t("approved"), overview.approved],
    [t("inClusters"), overview.clustered],
    [t("loose"), overview.articles - overview.clustered],
    [t("copies"), overview.copies],
  ] as const;
  return (
    <div className={`card ${styles.beside}`}>
      <dl className={styles.figures}>
        {figures.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{number(value)}</dd>
          </div>
        ))}
      </dl>
      <Histogram sizes={overview.sizes} />
    </div>
  );
}
