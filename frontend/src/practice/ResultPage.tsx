import { useQuery } from "@tanstack/react-query";
import { Link, useParams } from "react-router";

import styles from "../agreement/agreement.module.css";
import { Side } from "../agreement/Side";
import { answer, api } from "../api/client";
import { useLayerName } from "../i18n/layers";
import { useProject } from "../shell/project";
import { useSession } from "../shell/SessionGate";
import { Loaded, Notice } from "../ui/notices";
import { Page } from "../ui/Page";
import { useT } from "./messages";
import { editorOf } from "./paths";

export default function ResultPage() {
  const t = useT();
  const layerName = useLayerName();
  const { name: project } = useProject();
  const document = Number(useParams().copy);
  const editing = editorOf(project, document, useSession().user);
  const result = useQuery({
    queryKey: ["practice result", project, document],
    queryFn: () =>
      answer(
        api.POST("/api/v1/projects/{project}/practice/copies/{document}/result", {
          params: { path: { project, document } },
        }),
      ),
    gcTime: 0,
    // Comparing fixes a layer's first score, so it happens only when asked for.
    staleTime: "static",
  });
  const score = result.data?.score ?? null;
  const back = (
    <Link className="button primary" to={editing}>
      {t("back")}
    </Link>
  );
  return (
    <Page
      title={score === null ? t("practice") : t("score", { score: Math.round(score) })}
      lead={result.data?.title}
      actions={back}
    >
      <Loaded query={result}>
        {({ layers, unfinished, differences }) => (
          <>
            {layers.length === 0 ? (
              <Notice tone="warning">{t("nothingFinished")}</Notice>
            ) : (
              unfinished.length > 0 && (
                <Notice>{t("unfinished", { layers: unfinished.map((layer) => layerName(layer)).join(", ") })}</Notice>
              )
            )}
            {layers.map(({ layer, score: now, first }) => {
              const own = differences.filter((each) => each.layer === layer);
              return (
                <section key={layer} className="card">
                  <div className="row">
                    <h2>{layerName(layer)}</h2>
                    <span className="badge accent">{now === null ? t("nothing") : `${Math.round(now)} / 100`}</span>
                    {first !== null && first !== now && <small>{t("first", { score: Math.round(first) })}</small>}
                    {own.length === 0 && <small>{t("same")}</small>}
                  </div>
                  <ol className={styles.differences}>
                    {own.map(({ kind, first: yours, second: gold }, place) => (
                      <li key={place}>
                        <p>
                          <Link to={`${editing}&span=${(yours ?? gold)!.words[0]!.join("-")}`}>{t("you")}</Link>
                          <Side kind={kind} side={yours} />
                        </p>
                        <p>
                          <strong>{t("gold")}</strong>
                          <Side kind={kind} side={gold} />
                        </p>
                      </li>
                    ))}
                  </ol>
                </section>
              );
            })}
          </>
        )}
      </Loaded>
    </Page>
  );
}
