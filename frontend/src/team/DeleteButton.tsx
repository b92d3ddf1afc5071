import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { ErrorNotice, Loaded } from "../ui/notices";
import { toast } from "../ui/toasts";
import { useT } from "./messages";
import { inProject } from "./queries";
import { restore } from "./restoring";

type Props = {
  kind: Schemas["Deleted"]["kind"];
  number?: number;
  name: string;
  /** For leaving the page of what was deleted. All queries are refreshed once this has settled. */
  onDeleted?: () => unknown;
};

/** Says what would go, deletes it and offers to undo that. Only admins see it. */
export function DeleteButton(props: Props) {
  const t = useT();
  const [asking, setAsking] = useState(false);
  if (useProject().role !== "admin") return null;
  const look = {
    project: { variant: "danger", children: t("deleteProject") },
    cluster: { children: t("delete") },
    document: { variant: "quiet", small: true, children: t("delete"), "aria-label": t("deleteWhat", { name: props.name }) },
  } as const;
  return (
    <>
      <Button {...look[props.kind]} onClick={() => setAsking(true)} />
      {asking && <Question {...props} onClose={() => setAsking(false)} />}
    </>
  );
}

function Question({ kind, number, name, onDeleted, onClose }: Props & { onClose: () => void }) {
  const t = useT();
  const { name: project } = useProject();
  const stake = useQuery({
    queryKey: ["at-stake", project, kind, number],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/delete", { params: { path: { project }, query: { kind, number } } })),
    gcTime: 0,
  });
  const remove = useMutation({
    mutationFn: () =>
      answer(api.POST("/api/v1/projects/{project}/delete", { ...inProject(project), body: { kind, number, confirm: true } })),
    async onSuccess(deleted) {
      onClose();
      await onDeleted?.();
      toast(t("deleted", { name }), { action: { label: t("undo"), run: () => restore(deleted) } });
      const gone = kind === "project" ? ["at-stake", "project"] : ["at-stake"];
      void queryClient.invalidateQueries({ predicate: ({ queryKey }) => !gone.includes(String(queryKey[0])) });
    },
    meta: { showsError: true },
  });
  return (
    <FormDialog
      danger
      title={`${t("deleteWhat", { name })}?`}
      submit={t("delete")}
      busy={remove.isPending || !stake.data}
      onSubmit={() => remove.mutate()}
      onClose={onClose}
    >
      <Loaded query={stake}>
        {({ documents, annotations, annotators, concepts }) => (
          <div>
            {t("goes")}
            <ul>
              <li>{t("documents", { count: documents })}</li>
              {annotations > 0 && <li>{t("annotations", { count: annotations, names: annotators.join(", ") })}</li>}
              {concepts > 0 && <li>{t("concepts", { count: concepts })}</li>}
            </ul>
            {t("canRestore")}
          </div>
        )}
      </Loaded>
      <ErrorNotice error={remove.error} />
    </FormDialog>
  );
}
