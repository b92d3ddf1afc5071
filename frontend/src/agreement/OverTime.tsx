import { useQuery } from "@tanstack/react-query";
import { lazy } from "react";
import { Link } from "react-router";

import { ChartArea } from "../dashboard/lazyCharts";
import { Panel } from "../dashboard/parts";
import { projectPath, useProject } from "../shell/project";
import { useT } from "./messages";
import { agreementQuery } from "./queries";

const OverTimeChart = lazy(() => import("./OverTimeChart"));

/** Blind work if there is any, since that measures people and not the model. */
export function OverTime() {
  const t = useT();
  const { name: project } = useProject();
  const { data } = useQuery(agreementQuery(project));
  const timeline = data?.report?.timeline ?? [];
  const blind = timeline.some((period) => period.blind);
  const periods = timeline.filter((period) => period.blind === blind);
  return (
    <Panel
      title={t("overTime")}
      note={periods.length > 0 && t("overTimeNote", { work: t(blind ? "blind" : "assisted") })}
    >
      {periods.length > 0 ? (
        <>
          <ChartArea>
            <OverTimeChart periods={periods} title={t("overTime")} />
          </ChartArea>
          <Link to={projectPath(project, "agreement")}>{t("allFigures")}</Link>
        </>
      ) : (
        data && <p className="muted">{t(data.refreshing ? "measuring" : "nothing")}</p>
      )}
    </Panel>
  );
}
