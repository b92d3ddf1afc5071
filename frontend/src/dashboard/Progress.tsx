import { OverTime } from "../agreement/OverTime";
import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import styles from "./dashboard.module.css";
import { ChartArea, Histogram, Timeline } from "./lazyCharts";
import { useT } from "./messages";
import { Bar, Bars, Headline, Panel } from "./parts";

type Figures = Schemas["DashboardFigures"];
type Group = Schemas["GroupProgress"];

const STATES = ["finished", "started", "untouched"] as const;
const PASS_NAMES = ["pass1", "pass2", "pass3", "pass4", "pass5"] as const;

const sizeOf = (group: Group) => group.finished + group.started + group.untouched;
const tenths = (value: number) => Math.round(10 * value) / 10;

function useMinutes() {
  const t = useT();
  const { number } = useFormat();
  return ({ minutes_per_article: minutes }: Group) =>
    minutes === null ? null : t("minutes", { minutes: minutes < 1 ? "< 1" : number(Math.round(minutes)) });
}

export function Headlines({ figures: { total, forecast, documents, gold_documents } }: { figures: Figures }) {
  const t = useT();
  const { number, date } = useFormat();
  const minutes = useMinutes()(total);
  const left = number(forecast.articles_left);
  const pace = forecast.articles_per_day === null ? t("noPace", { left }) : t("pace", { left, pace: number(tenths(forecast.articles_per_day)) });
  return (
    <dl className={`columns ${styles.headlines}`}>
      <Headline label={t("finishedArticles")} value={number(total.finished)} note={t("ofAll", { size: number(sizeOf(total)) })} />
      <Headline label={t("gold")} value={number(gold_documents)} note={t("ofDocuments", { documents: number(documents) })} />
      <Headline
        label={t("perArticle")}
        value={minutes}
        note={minutes ? t("median", { hours: number(tenths(total.active_hours!)) }) : t("noTime")}
      />
      <Headline label={t("finish")} value={forecast.finish && date(forecast.finish)} note={forecast.articles_left ? pace : t("nothingLeft")} />
    </dl>
  );
}

export function Progress({ figures: { passes, timeline, times, people, clusters, clusters_in_progress } }: { figures: Figures }) {
  const t = useT();
  const { number } = useFormat();
  const due = passes
    .map(({ done, due: whole }, index) => ({ name: t(PASS_NAMES[index]!), size: done, whole, figure: `${number(done)} / ${number(whole)}` }))
    .filter(({ whole }) => whole > 0);
  const bins = times.map(({ minutes, articles }, index) => {
    const next = times[index + 1];
    return { range: next ? `${minutes}–${next.minutes}` : `${minutes}+`, count: articles };
  });
  const named = people.map((person) => (person.name === "curated" ? { ...person, name: t("curated") } : person));
  return (
    <div className={`columns ${styles.panels}`}>
      <Panel title={t("byPass")}>{due.length > 0 && <Bars title={t("byPass")} kind="finished" rows={due} />}</Panel>
      <Panel title={t("overTime")} note={t("notImported")}>
        {timeline.length > 0 && (
          <ChartArea>
            <Timeline points={timeline} title={t("finishedArticles")} />
          </ChartArea>
        )}
      </Panel>
      <Panel title={t("byPerson")}>{people.length > 0 && <Groups heading={t("person")} groups={named} />}</Panel>
      <Panel
        title={t("byCluster")}
        note={clusters_in_progress > clusters.length && t("latestOf", { shown: clusters.length, all: number(clusters_in_progress) })}
      >
        {clusters.length > 0 && <Groups heading={t("cluster")} groups={clusters} />}
      </Panel>
      <Panel title={t("perArticle")} note={t("breaks")}>
        {bins.length > 0 && (
          <ChartArea>
            <Histogram bins={bins} title={t("finishedArticles")} unit={t("minutesAxis")} />
          </ChartArea>
        )}
      </Panel>
      <OverTime />
    </div>
  );
}

function Groups({ heading, groups }: { heading: string; groups: Group[] }) {
  const t = useT();
  const { number, percent } = useFormat();
  const minutes = useMinutes();
  return (
    <>
      <table className={styles.bars} aria-label={heading}>
        <thead>
          <tr>
            <th scope="col">{heading}</th>
            <th scope="col" colSpan={2}>
              {t("articles")}
            </th>
            <th scope="col">{t("passesDone")}</th>
            <th scope="col">{t("perArticleShort")}</th>
          </tr>
        </thead>
        <tbody>
          {groups.map((group) => (
            <tr key={group.name}>
              <th scope="row">
                <span title={group.name}>{group.name}</span>
              </th>
              <td>
                <Bar
                  parts={{ finished: group.finished, started: group.started }}
                  whole={sizeOf(group)}
                  label={STATES.map((state) => `${group[state]} ${t(state)}`).join(", ")}
                />
              </td>
              <td>
                {number(group.finished)} / {number(sizeOf(group))}
              </td>
              <td>{percent(group.share)}</td>
              <td>{minutes(group) ?? "–"}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className={`row ${styles.legend}`} aria-hidden>
        {STATES.map((state) => (
          <small key={state}>
            <span className={styles[state]} />
            {t(state)}
          </small>
        ))}
      </div>
    </>
  );
}
