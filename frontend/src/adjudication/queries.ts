import { queryOptions, useMutation } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { isActive, useJob } from "../jobs/useJob";
import { projectPath, useProject } from "../shell/project";

export type Dispute = Schemas["Dispute"];
export type Stage = Pick<Schemas["DocumentDisputes"], "disputes"> &
  Partial<Schemas["DocumentDisputes"] & Schemas["ConceptDisputes"]>;
/** An article, or the concepts of its cluster. */
export type Place = { project: string; document: number; concepts: number | null };

const PROJECT = "/api/v1/projects/{project}";

export function pageOf(project: string, document: number, concepts = false): string {
  return projectPath(project, "adjudication", document) + (concepts ? "?concepts" : "");
}

export function listQuery(project: string, query: { offset?: number; limit: number }) {
  return queryOptions({
    queryKey: ["adjudication", project, "list", query],
    queryFn: () => answer(api.GET(`${PROJECT}/adjudication`, { params: { path: { project }, query } })),
  });
}

export function overviewQuery(project: string, document: number) {
  return queryOptions({
    queryKey: ["adjudication", project, "overview", document],
    queryFn: () =>
      answer(api.GET(`${PROJECT}/adjudication/overview`, { params: { path: { project }, query: { document } } })),
    gcTime: 0,
  });
}

export function stageQuery({ project, document, concepts: cluster }: Place) {
  return queryOptions({
    queryKey: ["adjudication", project, "stage", cluster ? { cluster } : { document }],
    queryFn: () =>
      (cluster
        ? answer(api.GET(`${PROJECT}/clusters/{cluster}/adjudication`, { params: { path: { project, cluster } } }))
        : answer(
            api.GET(`${PROJECT}/documents/{document}/adjudication`, { params: { path: { project, document } } }),
          )) as Promise<Stage>,
    // A key must never answer a question from an earlier visit.
    gcTime: 0,
  });
}

export function sendRuling({ project, document, concepts: cluster }: Place, body: Schemas["RulingIn"]): Promise<Stage> {
  const sent = cluster
    ? answer(api.POST(`${PROJECT}/clusters/{cluster}/adjudication`, { params: { path: { project, cluster } }, body }))
    : answer(
        api.POST(`${PROJECT}/documents/{document}/adjudication`, { params: { path: { project, document } }, body }),
      );
  return sent as Promise<Stage>;
}

export function inClusterOf(project: string, document: number) {
  return { params: { path: { project } }, body: { document } };
}

/** The editor keeps what it has opened, and would not see what was decided here. */
export function forgetOpenDocuments() {
  queryClient.removeQueries({ queryKey: ["open document"], type: "inactive" });
}

export async function refresh() {
  forgetOpenDocuments();
  // A first fetch that is still under way would otherwise be taken for the new answer.
  await queryClient.cancelQueries({ queryKey: ["adjudication"] });
  await queryClient.invalidateQueries({ queryKey: ["adjudication"] });
}

/** Merges or approves the cluster of a document: at once, or by a job if it is large. */
export function useTask(task: "merge" | "approve") {
  const { name: project } = useProject();
  const started = useMutation({
    mutationFn: (document: number) =>
      answer(api.POST(`${PROJECT}/adjudication/${task}`, inClusterOf(project, document))),
    onSettled: refresh,
  });
  const job = useJob(started.data?.job, () => void refresh());
  const busy = started.isPending || (!!started.data?.job && (!job || isActive(job)));
  return { start: started.mutate, job, busy, ended: !started.isIdle && !busy };
}
