import { queryOptions } from "@tanstack/react-query";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";

export type Assignment = Schemas["AssignmentOut"];

export function inProject(project: string) {
  return { params: { path: { project } } };
}

export function ofAssignment(project: string, { id }: Assignment) {
  return { params: { path: { project, assignment: id } } };
}

/** Every query about the team has a key that starts with "team". */
export function refreshTeam() {
  return queryClient.invalidateQueries({ queryKey: ["team"] });
}

export function membersQuery(project: string) {
  return queryOptions({
    queryKey: ["team", project, "members"],
    queryFn: async () => (await answer(api.GET("/api/v1/projects/{project}/members", inProject(project)))).results,
  });
}

export function whoAnnotate(members: Schemas["Member"][] = []) {
  return members.filter((member) => member.role !== "reader");
}

export function questionsQuery(project: string, state: "open" | "answered" | "unread") {
  return queryOptions({
    queryKey: ["team", project, "questions", state],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/questions", { params: { path: { project }, query: { state } } })),
  });
}

/** Without the name, a curator would get the curated version. */
export function versionOf(annotator: string, page: string, more: Record<string, string> = {}) {
  return `${page}${page.includes("?") ? "&" : "?"}${new URLSearchParams({ annotator, ...more })}`;
}
