import type { ReactNode } from "react";

import { LAYERS } from "../annotation/record";
import type { Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { useLayerName } from "../i18n/layers";
import { projectPath, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Table } from "../ui/Table";
import { useT } from "./messages";
import { type Models, useModelSettings } from "./queries";

type Version = Schemas["ModelVersionOut"];

export function Versions({ models }: { models: Models }) {
  const t = useT();
  const { moment } = useFormat();
  const project = useProject().name;
  return (
    <>
      <h2>{t("versions")}</h2>
      {models.versions.toReversed().map((version) => (
        <section className="card stack" key={version.number}>
          <Heading title={t("version", { number: version.number })} about={moment(version.created_at)}>
            {version.kept ? (
              <>
                <a className="button small" href={`/api/v1${projectPath(project, "models", version.number, "download")}`}>
                  {t("download")}
                </a>
                <Choice number={version.number} live={models.live} />
              </>
            ) : (
              <span className="badge">{t("notKept")}</span>
            )}
          </Heading>
          <Scores version={version} />
        </section>
      ))}
      <section className="card">
        <Heading title={t("starter")} about={t("starterAbout")}>
          <Choice number={null} live={models.live} />
        </Heading>
      </section>
    </>
  );
}

function Heading({ title, about, children }: { title: string; about: string; children: ReactNode }) {
  return (
    <div className="row">
      <h3>{title}</h3>
      <span className="muted grow">{about}</span>
      {children}
    </div>
  );
}

function Choice({ number, live }: { number: number | null; live: number | null }) {
  const t = useT();
  const settings = useModelSettings();
  const { role } = useProject();
  if (number === live) return <span className="badge good">{t("live")}</span>;
  return (
    role === "admin" && (
      <Button small disabled={settings.isPending} onClick={() => settings.mutate({ live: number })}>
        {t("makeLive")}
      </Button>
    )
  );
}

function Scores({ version }: { version: Version }) {
  const t = useT();
  const layerName = useLayerName();
  const { fixed } = useFormat();
  const figure = (value: number | null) => (value === null ? "–" : fixed(value, 1));
  return (
    <Table label={t("version", { number: version.number })}>
      <thead>
        <tr>
          <th>{t("layer")}</th>
          {(["documents", "score", "previous", "baseline"] as const).map((column) => (
            <th key={column} className="number">
              {t(column)}
            </th>
          ))}
          <th>{t("adopted")}</th>
        </tr>
      </thead>
      <tbody>
        {LAYERS.filter((layer) => layer in version.scores || layer in version.skipped).map((layer) => {
          const result = version.scores[layer];
          return (
            <tr key={layer}>
              <th scope="row">{layerName(layer)}</th>
              {result ? (
                <>
                  <td className="number">{result.documents}</td>
                  <td className="number">{figure(result.score)}</td>
                  <td className="number">{figure(result.previous)}</td>
                  <td className="number">{figure(result.baseline)}</td>
                  <td>{result.adopted ? <span className="badge good">{t("yes")}</span> : t("no")}</td>
                </>
              ) : (
                <td colSpan={5} className="muted">
                  {t("skipped")}: {version.skipped[layer]}
                </td>
              )}
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
