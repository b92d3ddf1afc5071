import { queryOptions } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { inProject } from "../team/queries";

const POLL_MS = 2000;

export function agreementQuery(project: string) {
  return queryOptions({
    queryKey: ["agreement", project],
    queryFn: () =>
      answer<unknown>(api.GET("/api/v1/projects/{project}/agreement", inProject(project))) as Promise<
        Schemas["AgreementState"]
      >,
    refetchInterval: ({ state }) => Boolean(state.data?.refreshing) && POLL_MS,
  });
}
