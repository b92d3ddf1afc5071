import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { answer, api } from "../api/client";
import { projectPath, useProject } from "../shell/project";
import { toast } from "../ui/toasts";
import { t } from "./messages";
import { type Article, refreshClusters, type Step } from "./queries";

/** `moved` are the articles that change cluster, `said` is what to report, and `onward` the cluster to show afterwards. */
type Intent = { step: Step; said: string; moved?: Article[]; onward?: number | null };

/** Sends steps, asks first where concept links would go, and undoes. */
export function usePruning(shown: number) {
  const { name: project } = useProject();
  const navigate = useNavigate();
  const [asked, setAsked] = useState<Intent | null>(null);
  const params = { path: { project } };
  const linksOf = (intent: Intent) => intent.moved?.flatMap((article) => article.links) ?? [];
  const open = (cluster: number) => navigate(projectPath(project, "clusters", cluster));

  const undo = useMutation({
    async mutationFn(step: number | void) {
      const change = step ?? (await answer(api.GET("/api/v1/projects/{project}/clusters/edits", { params }))).change;
      if (change === null) return toast(t("nothingToUndo"));
      const { cluster } = await answer(
        api.POST("/api/v1/projects/{project}/clusters/edits/{change}/undo", { params: { path: { project, change } } }),
      );
      await refreshClusters(project);
      toast(t("undone"));
      return cluster;
    },
    onSuccess: (cluster) => (cluster && cluster !== shown ? open(cluster) : undefined),
  });

  const edit = useMutation({
    async mutationFn(intent: Intent) {
      const body = { step: intent.step, confirm: linksOf(intent).length > 0 };
      const { change } = await answer(api.POST("/api/v1/projects/{project}/clusters/edits", { params, body }));
      await refreshClusters(project);
      if (intent.onward) await open(intent.onward);
      toast(intent.said, { action: { label: t("undo"), run: () => undo.mutate(change) } });
    },
    // A refusal may mean that somebody else has changed the cluster.
    onSettled: (_, error) => (error ? refreshClusters(project) : undefined),
  });

  return {
    busy: edit.isPending || undo.isPending,
    open,
    undo: () => undo.mutate(),
    send: (intent: Intent) => (linksOf(intent).length ? setAsked(intent) : edit.mutate(intent)),
    question: asked && {
      links: linksOf(asked),
      onClose: () => setAsked(null),
      onConfirm() {
        edit.mutate(asked);
        setAsked(null);
      },
    },
  };
}
