import { Link } from "react-router";

import type { Schemas } from "../api/client";
import { nameOfRole } from "../editor/describing";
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
  const named = project.role !== "annotator";

  function place({ document, span }: Hit, found?: FoundEvent | Schemas["FoundMention"]) {
    const search = new URLSearchParams(found && "id" in found ? { event: found.id } : { span: span.join("-") });
    const whose = found?.annotator ?? annotator;
    if (whose && named) search.set("annotator", whose);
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
              <Link to={place(hit, hit.events[0] ?? hit.mentions[0])} className={styles.hit}>
                <Marked passage={hit.passage} />
              </Link>
            </td>
            <td lang="nl" title={hit.passage.after}>
              <div className={styles.line}>{hit.passage.after}</div>
            </td>
            <td>
              {hit.events.map((event) => (
                <Link key={`${event.annotator} ${event.id}`} to={place(hit, event)} className={styles.annotated}>
                  <Properties event={event} named={named} />
                </Link>
              ))}
              {hit.mentions.map((mention) => (
                <Link key={mention.annotator} to={place(hit, mention)} className={styles.annotated}>
                  <span className={styles.line}>{nameOfRole(mention)}</span>
                  <span className={`muted ${styles.line}`} title={mention.words}>
                    {[named && mention.annotator, `‘${mention.words}’`].filter(Boolean).join(" · ")}
                  </span>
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
