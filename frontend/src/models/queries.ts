import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { useProject } from "../shell/project";

export type Models = Schemas["Models"];

export function useModels() {
  const project = useProject().name;
  return useQuery({
    queryKey: ["models", project],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/models", { params: { path: { project } } })),
  });
}

export function refreshModels() {
  return queryClient.invalidateQueries({ queryKey: ["models"] });
}

export function useModelSettings() {
  const project = useProject().name;
  return useMutation({
    mutationFn: (body: Schemas["ModelSettings"]) =>
      api.PATCH("/api/v1/projects/{project}/models", { params: { path: { project } }, body }),
    onSettled: refreshModels,
  });
}

export function useClusterNames(name?: string) {
  const project = useProject().name;
  const params = { path: { project }, query: { limit: 500, name } };
  const { data } = useQuery({
    queryKey: ["cluster-names", project, name],
    placeholderData: keepPreviousData,
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/clusters", { params })),
  });
  return data ?? { count: 0, results: [] };
}
