import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";
import { Link, useNavigate, useParams, useSearchParams } from "react-router";

import { LAYERS } from "../annotation/record";
import { answer, api, type Schemas } from "../api/client";
import editor from "../editor/editor.module.css";
import list from "../editor/panels/articles.module.css";
import { JobProgress } from "../jobs/JobProgress";
import { Problem } from "../shell/Failure";
import { Preferences } from "../shell/Preferences";
import { projectPath, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { ErrorNotice, Notice } from "../ui/notices";
import { useKeys } from "../ui/useKeys";
import styles from "./adjudication.module.css";
import { useT } from "./messages";
import { inClusterOf, overviewQuery, pageOf, refresh, stageQuery, useTask } from "./queries";
import { Questions } from "./Questions";

type Overview = Schemas["CurationOverview"];

export default function AdjudicationPage() {
  const document = Number(useParams().document);
  const { data, error } = useQuery({
    ...overviewQuery(useProject().name, document),
    placeholderData: keepPreviousData,
  });
  if (!data) return error && <Problem error={error} />;
  return <Workspace key={data.cluster ?? document} overview={data} document={document} />;
}

function Workspace({ overview, document }: { overview: Overview; document: number }) {
  const t = useT();
  const navigate = useNavigate();
  const { name: project, complex_events } = useProject();
  const { articles, cluster } = overview;
  const place = { project, document, concepts: useSearchParams()[0].has("concepts") ? cluster : null };

  // Again for the concepts: those of the chains that were in dispute are merged only now.
  const merging = useTask("merge");
  const merge = useEffectEvent(() => merging.start(document));
  useEffect(() => {
    merge();
  }, [place.concepts]);
  const stage = useQuery({ ...stageQuery(place), enabled: merging.ended });
  const approval = useTask("approve");
  const withdrawal = useMutation({
    mutationFn: () => api.POST("/api/v1/projects/{project}/adjudication/withdraw", inClusterOf(project, document)),
    // Every article is read anew, which in a large cluster is work for a job.
    onSuccess: () => merging.start(document),
  });
  const undoing = useMutation({
    mutationFn: () => answer(api.POST("/api/v1/projects/{project}/adjudication/undo", inClusterOf(project, document))),
    async onSuccess(undone) {
      await navigate(pageOf(project, undone.document ?? document, undone.document === null));
      await refresh();
    },
  });

  const next = articles.find(({ number, open }) => open > 0 && (place.concepts || number !== document));
  const onward = next
    ? pageOf(project, next.number)
    : cluster && !place.concepts
      ? pageOf(project, document, true)
      : undefined;
  const isGold =
    overview.concepts_changed_by.length === 0 &&
    articles.every(({ approved, changed_by }) => approved && changed_by.length === 0);
  const due = LAYERS.filter(
    (layer) => (layer !== "concepts" || cluster) && (layer !== "complex_events" || complex_events),
  );
  const unfinished = articles.filter(({ layers }) => !due.every((layer) => layers.includes(layer))).length;
  const isAsking = stage.data?.disputes.some(({ open }) => open);
  const goOn = () => (onward ? navigate(onward) : !isGold && !approval.busy && approval.start(document));
  const undo = () => !undoing.isPending && undoing.mutate();
  useKeys({ "Ctrl+Z": undo, Enter: merging.ended && !isAsking && goOn });

  return (
    // A click on a button leaves the keyboard with the page, where Enter goes on.
    <div
      className={editor.workspace}
      onMouseDown={(event) => (event.target as Element).closest("button") && event.preventDefault()}
    >
      <title>{`${overview.name} · ${t("adjudication")} · Samenloop`}</title>
      <header className={`row ${styles.header}`}>
        <Link to={projectPath(project, "adjudication")}>← {t("back")}</Link>
        <h1 className="grow bar-title">{overview.name}</h1>
        {isGold && <span className="badge good">{t("state.approved")}</span>}
        <Button small variant="quiet" onClick={undo} aria-keyshortcuts="Control+Z" title="Ctrl Z">
          {t("undo")}
        </Button>
        <Preferences />
      </header>
      {merging.ended && stage.data ? (
        <Questions
          key={place.concepts ? "concepts" : document}
          place={place}
          stage={stage.data}
          onSettled={() => onward && void navigate(onward)}
        >
          <div className="stack">
            {isGold ? (
              <Notice tone="good">{t("isGold")}</Notice>
            ) : (
              <p>{t(stage.data.due === false ? "conceptsLater" : onward ? "nothingOpen" : "allSettled")}</p>
            )}
            {isGold && unfinished > 0 && <Notice tone="warning">{t("unfinished", { count: unfinished })}</Notice>}
            <JobProgress job={approval.job ?? merging.job} label={t("approving")} />
            <div className="row">
              {isGold ? (
                <Button onClick={() => withdrawal.mutate()}>{t("withdraw")}</Button>
              ) : (
                <Button variant="primary" keycap="Enter" disabled={approval.busy} onClick={() => void goOn()}>
                  {t(onward ? "goOn" : "approve")}
                </Button>
              )}
            </div>
          </div>
        </Questions>
      ) : (
        <main className={`${editor.main} ${styles.waiting}`}>
          <ErrorNotice error={stage.error} />
          <p className="loading">{t("merging")}</p>
          <JobProgress job={merging.job} label={t("merging")} />
        </main>
      )}
      <Articles overview={overview} current={place.concepts ? null : document} merged={merging.ended} />
    </div>
  );
}

function reveal(row: HTMLElement | null) {
  row?.scrollIntoView({ block: "nearest" });
}

function Articles({ overview, current, merged }: { overview: Overview; current: number | null; merged: boolean }) {
  const t = useT();
  const { name: project } = useProject();
  const { articles, cluster, concepts_changed_by } = overview;
  const changes = (names: string[]) =>
    names.length > 0 && <small className={styles.changed}>{t("changedBy", { names: names.join(", ") })}</small>;
  return (
    <nav className={list.articles} aria-label={t("articles")}>
      <ol>
        {articles.map(({ number, title, open, changed_by }) => (
          <li key={number} ref={number === current ? reveal : null}>
            <Link to={pageOf(project, number)} aria-current={number === current && "page"}>
              <span className={list.articleTitle}>{title}</span>
              <small>{open > 0 ? t("open", { count: open }) : merged ? `✓ ${t("settled")}` : "…"}</small>
              {changes(changed_by)}
            </Link>
          </li>
        ))}
        {cluster && articles[0] && (
          <li ref={current === null ? reveal : null}>
            <Link to={pageOf(project, articles[0].number, true)} aria-current={current === null && "page"}>
              <strong>{t("concepts")}</strong>
              {changes(concepts_changed_by)}
            </Link>
          </li>
        )}
      </ol>
    </nav>
  );
}
