import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";

import { answer, api } from "../api/client";
import { queryClient } from "../api/queries";
import { projectQuery, useProject } from "../shell/project";
import { DeleteButton } from "../team/DeleteButton";
import { DeletedList } from "../team/DeletedList";
import { Checkbox } from "../ui/fields";
import { Page } from "../ui/Page";
import { toast } from "../ui/toasts";
import { useT } from "./messages";

export default function SettingsPage() {
  const t = useT();
  const navigate = useNavigate();
  const { name: project, role, complex_events } = useProject();
  const change = useMutation({
    mutationFn: (on: boolean) =>
      answer(api.PATCH("/api/v1/projects/{project}", { params: { path: { project } }, body: { complex_events: on } })),
    onSuccess(changed) {
      queryClient.setQueryData(projectQuery(project).queryKey, changed);
      toast(t("saved"));
    },
  });
  return (
    <Page title={t("settings")} narrow>
      <div className="card">
        <Checkbox
          label={t("complexEvents")}
          hint={t("complexEventsHint")}
          checked={change.isPending ? change.variables : complex_events}
          disabled={role !== "admin"}
          onChange={({ target }) => change.mutate(target.checked)}
        />
      </div>
      <div>
        <DeleteButton kind="project" name={project} onDeleted={() => navigate("/")} />
      </div>
      <DeletedList project={project} />
    </Page>
  );
}
