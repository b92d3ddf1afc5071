import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { useFormat } from "../i18n/format";
import { projectPath, useProject } from "../shell/project";
import { TextField } from "../ui/fields";
import { Loaded } from "../ui/notices";
import { Pager } from "../ui/Pager";
import { Table } from "../ui/Table";
import styles from "./clusters.module.css";
import { useT } from "./messages";
import { type Filter, FILTERS, listQuery, type Summary } from "./queries";

const PAGE = 50;

export function ClusterList() {
  const t = useT();
  const { name: project } = useProject();
  const { number } = useFormat();
  const [view, setView] = useState({ show: "all" as Filter, name: "", offset: 0 });
  const list = useQuery(listQuery(project, { ...view, limit: PAGE }));
  const { offset } = view;
  return (
    <>
      <div className="row bottom">
        <div className="tabs grow">
          {FILTERS.map((show) => (
            <button key={show} type="button" aria-pressed={show === view.show} onClick={() => setView({ ...view, show, offset: 0 })}>
              {t(show)}
            </button>
          ))}
        </div>
        <TextField
          type="search"
          hideLabel
          label={t("findCluster")}
          placeholder={t("findCluster")}
          maxLength={200}
          value={view.name}
          onChange={(event) => setView({ ...view, name: event.target.value, offset: 0 })}
        />
      </div>
      <Loaded query={list}>
        {({ count, results }) => (
          <>
            {results.length ? <Rows clusters={results} /> : <p className="muted">{t("noneMatch")}</p>}
            <Pager
              label={t("clusters")}
              position={t("range", { first: number(offset + 1), last: number(offset + results.length), all: number(count) })}
              onPrevious={offset > 0 && (() => setView({ ...view, offset: offset - PAGE }))}
              onNext={offset + PAGE < count && (() => setView({ ...view, offset: offset + PAGE }))}
            />
          </>
        )}
      </Loaded>
    </>
  );
}

function Rows({ clusters }: { clusters: Summary[] }) {
  const t = useT();
  const { name: project } = useProject();
  return (
    <Table label={t("clusters")} className={styles.clusters}>
      <thead>
        <tr>
          <th>{t("name")}</th>
          <th className="number">{t("articles")}</th>
          <th className="number">{t("sources")}</th>
          <th>{t("period")}</th>
          <th>{t("state")}</th>
        </tr>
      </thead>
      <tbody>
        {clusters.map((cluster) => (
          <tr key={cluster.number}>
            <td>
              <Link to={projectPath(project, "clusters", cluster.number)}>{cluster.name}</Link>
            </td>
            <td className="number">{cluster.size}</td>
            <td className="number">{cluster.sources}</td>
            <td className="muted">
              <Period cluster={cluster} />
            </td>
            <td>
              <Badges cluster={cluster} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

export function Period({ cluster: { first, last } }: { cluster: Summary }) {
  const { date } = useFormat();
  return first === last ? date(first) : `${date(first)} – ${date(last)}`;
}

export function Badges({ cluster }: { cluster: Summary }) {
  const t = useT();
  return (
    <>
      <span className={cluster.approved ? "badge good" : "badge"}>{t(cluster.approved ? "approved" : "draft")}</span>{" "}
      {cluster.split && <span className="badge">{cluster.split}</span>}{" "}
      {cluster.offers > 0 && <span className="badge accent">{t("offerCount", { count: cluster.offers })}</span>}
    </>
  );
}
