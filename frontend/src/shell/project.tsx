import { queryOptions, useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { type LoaderFunctionArgs, Outlet, useParams } from "react-router";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { Problem } from "./Failure";

export type Project = Schemas["ProjectSummary"];
export type Role = Project["role"];

export function projectQuery(project: string) {
  return queryOptions({
    queryKey: ["project", project],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}", { params: { path: { project } } })),
    staleTime: 60_000,
  });
}

/** `projectPath("nieuws", "documents", 3)` is that page's address. */
export function projectPath(project: string, ...parts: (string | number)[]): string {
  return ["/projects", encodeURIComponent(project), ...parts].join("/");
}

const ProjectContext = createContext<Project | null>(null);

/** The project in the address, with the role that one has in it. */
export function useProject(): Project {
  return use(ProjectContext)!;
}

export function loadProject({ params }: LoaderFunctionArgs) {
  return queryClient.prefetchQuery(projectQuery(params.project!));
}

export function ProjectGate() {
  const { data, error } = useQuery(projectQuery(useParams().project!));
  if (!data) return error && <Problem error={error} />;
  return (
    <ProjectContext value={data}>
      <Outlet key={data.name} />
    </ProjectContext>
  );
}
