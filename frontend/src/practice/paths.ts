import { projectPath } from "../shell/project";

/** By name, because a curator would otherwise get the curated version. */
export function editorOf(project: string, copy: number, annotator: string): string {
  return `${projectPath(project, "documents", copy)}?${new URLSearchParams({ annotator })}`;
}

export function resultOf(project: string, copy: number): string {
  return projectPath(project, "practice", copy);
}
