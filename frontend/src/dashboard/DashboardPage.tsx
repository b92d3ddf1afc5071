import { queryOptions, useQuery } from "@tanstack/react-query";
import type { LoaderFunctionArgs } from "react-router";

import { ChangedNotice } from "../adjudication/ChangedNotice";
import { answer, api } from "../api/client";
import { queryClient } from "../api/queries";
import { useFormat } from "../i18n/format";
import { useProject } from "../shell/project";
import { inProject } from "../team/queries";
import { ErrorNotice, Loaded, Notice } from "../ui/notices";
import { Page } from "../ui/Page";
import { Corpus } from "./Corpus";
import { useT } from "./messages";
import { Headlines, Progress } from "./Progress";
import { Questions } from "./Questions";

const POLL_MS = 2000;

function dashboardQuery(project: string) {
  return queryOptions({
    queryKey: ["dashboard", project],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/dashboard", inProject(project))),
    refetchInterval: ({ state }) => Boolean(state.data?.refreshing) && POLL_MS,
  });
}

export function loader({ params }: LoaderFunctionArgs) {
  void queryClient.prefetchQuery(dashboardQuery(params.project!));
}

export default function DashboardPage() {
  const t = useT();
  const { moment } = useFormat();
  const dashboard = useQuery(dashboardQuery(useProject().name));
  const { counted_at, refreshing } = dashboard.data ?? {};
  const age = counted_at && <small>{`${t("countedAt", { moment: moment(counted_at) })} ${refreshing ? t("recounting") : ""}`}</small>;
  return (
    <Page title={t("dashboard")} actions={age}>
      <ChangedNotice />
      <Loaded query={dashboard}>
        {({ figures, error }) => (
          <>
            <ErrorNotice error={error} />
            {figures ? (
              <>
                <Headlines figures={figures} />
                <Progress figures={figures} />
              </>
            ) : (
              refreshing && <Notice>{t("counting")}</Notice>
            )}
            <Questions />
            {figures && <Corpus corpus={figures.corpus} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
