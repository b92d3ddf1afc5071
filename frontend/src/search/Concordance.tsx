import { Link } from "react-router";

import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { shownAs, usePropertyName } from "../i18n/properties";
import { projectPath, useProject } from "../shell/project";
import { Marked } from "../ui/Marked";
import { Table } from "../ui/Table";
import { useT } from "./messages";
import styles from "./search.module.css";

type Hit = Omit<Schemas["Hit"], "span"> & { span: number[] };
type FoundEvent = Schemas["FoundEvent"];

export function Concordance({ hits, annotator }: { hits: Hit[]; annotator?: string }) {
  const t = useT();
  const { date } = useFormat();
  const project = useProject();

  function place({ document, span }: Hit, event?: FoundEvent) {
    const search = new URLSearchParams(event ? { event: event.id } : { span: span.join("-") });
    const whose = event?.annotator ?? annotator;
    if (whose && project.role !== "annotator") search.set("annotator", whose);
    return `${projectPath(project.name, "documents", document)}?${search}`;
  }

  return (
    <Table label={t("results")} className={styles.concordance}>
      <thead>
        <tr>
          {(["before", "hit", "after", "annotated", "article"] as const).map((column) => (
            <th key={column}>{t(column)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {hits.map((hit, index) => (
          <tr key={index}>
            <td lang="nl" title={hit.passage.before}>
              <div className={styles.before}>
                <bdi>{hit.passage.before}</bdi>
              </div>
            </td>
            <td lang="nl">
              <Link to={place(hit, hit.events[0])} className={styles.hit}>
                <Marked passage={hit.passage} />
              </Link>
            </td>
            <td lang="nl" title={hit.passage.after}>
              <div className={styles.line}>{hit.passage.after}</div>
            </td>
            <td>
              {hit.events.map((event) => (
                <Link key={`${event.annotator} ${event.id}`} to={place(hit, event)} className={styles.event}>
                  <Properties event={event} named={project.role !== "annotator"} />
                </Link>
              ))}
            </td>
            <td title={hit.title ?? undefined}>
              <div className={styles.line}>{hit.title}</div>
              <div className={`muted ${styles.line}`}>{[hit.source, date(hit.published)].filter(Boolean).join(" · ")}</div>
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

function Properties({ event, named }: { event: FoundEvent; named: boolean }) {
  const t = useT();
  const nameOf = usePropertyName();
  const { prominence, sentiment, realis, concept, annotator } = event;
  const properties = [prominence && nameOf(prominence), sentiment && nameOf(sentiment), realis && nameOf(shownAs("realis", realis))];
  return (
    <>
      <span className={styles.line}>{properties.filter(Boolean).join(" · ") || t("event")}</span>
      <span className={`muted ${styles.line}`} title={concept ?? undefined}>
        {[named && annotator, concept].filter(Boolean).join(" · ")}
      </span>
    </>
  );
}
