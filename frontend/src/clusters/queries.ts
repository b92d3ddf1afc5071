import { keepPreviousData, queryOptions } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";

export type Article = Schemas["ClusterArticle"];
export type Summary = Schemas["ClusterSummary"];
export type Detail = Schemas["ClusterDetail"];
export type Step = Schemas["ClusterEdit"]["step"];
export const FILTERS = ["all", "draft", "approved", "offers"] as const;
export type Filter = (typeof FILTERS)[number];

export function statusQuery(project: string) {
  return queryOptions({
    queryKey: ["clusters", project, "status"],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/clusters/status", { params: { path: { project } } })),
  });
}

export function listQuery(project: string, query: { show?: Filter; name?: string; offset?: number; limit: number }) {
  return queryOptions({
    queryKey: ["clusters", project, "list", query],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/clusters", { params: { path: { project }, query } })),
    placeholderData: keepPreviousData,
  });
}

export function detailQuery(project: string, cluster: number, search = "") {
  return queryOptions({
    queryKey: ["clusters", project, "detail", cluster, search],
    queryFn: () =>
      answer(api.GET("/api/v1/projects/{project}/clusters/{cluster}", { params: { path: { project, cluster }, query: { search } } })),
    placeholderData: keepPreviousData,
  });
}

/** What is not on show is dropped: a key must never act on a cluster as it was before. */
export function refreshClusters(project: string) {
  queryClient.removeQueries({ queryKey: ["clusters", project], type: "inactive" });
  return queryClient.invalidateQueries({ queryKey: ["clusters", project] });
}
