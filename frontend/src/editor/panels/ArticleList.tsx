import { useEffect, useRef, useSyncExternalStore } from "react";
import { Link } from "react-router";

import { useProject } from "../../shell/project";
import { Key } from "../../ui/Key";
import { Origin } from "../../ui/Origin";
import { KEYS } from "../desk/commands";
import { areFinished, layersOfPass, PASSES } from "../desk/passes";
import { useT } from "../messages";
import { titleOf } from "../opening/document";
import type { Neighbours } from "../opening/neighbours";
import styles from "./articles.module.css";

/** Rows this far from the open article wait until one gets there, which keeps a cluster of 500 quick. */
const REACH = 40;

export function ArticleList({ neighbours }: { neighbours: Neighbours }) {
  const t = useT();
  const complexEvents = useProject().complex_events;
  const { opened, rows, place } = neighbours;
  const current = useRef<HTMLAnchorElement>(null);
  useSyncExternalStore(opened.outbox.subscribe, () => opened.outbox.snapshot().state.record.layers);
  useEffect(() => {
    if (place >= 0) current.current?.scrollIntoView({ block: "nearest" });
  }, [place]);
  const { cluster } = opened.about;
  return (
    <nav className={styles.articles} aria-label={t("articles")}>
      <div className={styles.articlesHead}>
        <span className={`eyebrow ${styles.clusterName}`} title={cluster ?? undefined}>
          {cluster ?? t("articles")}
        </span>
        <small>
          {cluster && place >= 0 && t("placeInCluster", { place: place + 1, count: rows.length })}
          <span className="grow" />
          <Key decorative>{KEYS.previousArticle}</Key>↑<Key decorative>{KEYS.nextArticle}</Key>↓
        </small>
      </div>
      <ol>
        {rows.slice(Math.max(place - REACH, 0), place + REACH).map((row) => {
          const isOpen = row === rows[place];
          const progress = neighbours.layersOf(row);
          const passes = row.cluster_number === null ? PASSES : [...PASSES, 5 as const];
          const finished = passes.filter((pass) => areFinished(layersOfPass(pass, complexEvents), progress));
          const prefetch = () => void neighbours.prefetch(row);
          return (
            <li key={row.number}>
              <Link
                ref={isOpen ? current : null}
                to={neighbours.pageOf(row)}
                aria-current={isOpen && "page"}
                onPointerEnter={prefetch}
                onFocus={prefetch}
              >
                <span className={styles.articleTitle}>{titleOf(row)}</span>
                <Origin article={row} />
                <span
                  className={styles.progress}
                  role="img"
                  aria-label={t("passesFinished", { finished: finished.length, count: passes.length })}
                >
                  {passes.map((pass) => (
                    <span key={pass} data-finished={finished.includes(pass)} />
                  ))}
                </span>
              </Link>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
