import type { ComponentType } from "react";
import type { LoaderFunction, RouteObject } from "react-router";

import EditorPage, { loader as loadEditor } from "./editor/EditorPage";
import { Failure, NotFound } from "./shell/Failure";
import { loadProject, ProjectGate } from "./shell/project";
import { loadSession, SessionGate } from "./shell/SessionGate";

/** A page's code is fetched when it is first opened. Its `loader` can start its queries before anything is drawn. */
function page(path: string | undefined, load: () => Promise<{ default: ComponentType; loader?: LoaderFunction }>) {
  const lazy = async () => {
    const { default: Component, loader } = await load();
    return { Component, loader };
  };
  return { path, lazy } satisfies RouteObject;
}

/** Below /projects/P, under the project's navigation. */
const projectPages: RouteObject[] = [
  { index: true, ...page(undefined, () => import("./documents/DocumentsPage")) },
  page("clusters", () => import("./clusters/ClustersPage")),
  page("clusters/:cluster", () => import("./clusters/ClusterPage")),
  page("import", () => import("./exchange/ImportPage")),
  page("export", () => import("./exchange/ExportPage")),
  page("releases", () => import("./exchange/ReleasesPage")),
  page("search", () => import("./search/SearchPage")),
  page("work", () => import("./team/WorkPage")),
  page("assignments", () => import("./team/AssignmentsPage")),
  page("team", () => import("./team/PeoplePage")),
  page("dashboard", () => import("./dashboard/DashboardPage")),
  page("agreement", () => import("./agreement/AgreementPage")),
  page("adjudication", () => import("./adjudication/CurationPage")),
  page("practice", () => import("./practice/PracticePage")),
  page("practice/:copy", () => import("./practice/ResultPage")),
  page("settings", () => import("./projects/SettingsPage")),
  page("models", () => import("./models/ModelsPage")),
  page("jobs", () => import("./operations/JobsPage")),
];

/** Below /projects/P, with the whole window to themselves. */
const workspaces: RouteObject[] = [
  // Opened more than all other pages together, so it is in the start bundle.
  { path: "documents/:document", Component: EditorPage, loader: loadEditor },
  page("adjudication/:document", () => import("./adjudication/AdjudicationPage")),
  page("clusters/:cluster/concepts", () => import("./board/BoardPage")),
];

/** For anyone who is signed in. */
const personalPages: RouteObject[] = [
  { index: true, ...page(undefined, () => import("./projects/ProjectsPage")) },
  page("account", () => import("./account/AccountPage")),
  { path: "*", Component: NotFound },
];

/** For those who are not signed in, too. */
const publicPages: RouteObject[] = [
  page("join", () => import("./account/JoinPage")),
];

export const routes: RouteObject[] = [
  {
    ErrorBoundary: Failure,
    HydrateFallback: () => null,
    children: [
      ...publicPages,
      {
        Component: SessionGate,
        loader: loadSession,
        children: [
          { ...page(undefined, () => import("./shell/Frame")), children: personalPages },
          {
            path: "projects/:project",
            Component: ProjectGate,
            loader: loadProject,
            children: [{ ...page(undefined, () => import("./shell/ProjectFrame")), children: projectPages }, ...workspaces],
          },
        ],
      },
    ],
  },
];
