import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useNavigate } from "react-router";

import { answer, api } from "../api/client";
import { projectPath } from "../shell/project";
import { useSession } from "../shell/SessionGate";
import { DeletedList } from "../team/DeletedList";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Empty, ErrorNotice, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { useT } from "./messages";
import styles from "./projects.module.css";

export default function ProjectsPage() {
  const t = useT();
  const session = useSession();
  const [creating, setCreating] = useState(false);
  const projects = useQuery({ queryKey: ["projects"], queryFn: () => answer(api.GET("/api/v1/projects")) });
  const create = session.may_create_projects && <Button onClick={() => setCreating(true)}>{t("new")}</Button>;
  return (
    <Page title={t("projects")} actions={create} narrow>
      <Loaded query={projects}>
        {({ results }) =>
          results.length ? (
            <ul className={styles.projects}>
              {results.map(({ name, role }) => (
                <li key={name}>
                  <Link to={role === "annotator" ? projectPath(name, "work") : projectPath(name)}>{name}</Link>
                  <span className="badge">{t(role)}</span>
                </li>
              ))}
            </ul>
          ) : (
            <Empty title={t("none")}>{!create && <p>{t("askAdmin")}</p>}</Empty>
          )
        }
      </Loaded>
      <DeletedList />
      {creating && <NewProject onClose={() => setCreating(false)} />}
    </Page>
  );
}

function NewProject({ onClose }: { onClose: () => void }) {
  const t = useT();
  const navigate = useNavigate();
  const create = useMutation({
    mutationFn: (form: FormData) => answer(api.POST("/api/v1/projects", { body: { name: String(form.get("name")) } })),
    onSuccess: ({ name }) => navigate(projectPath(name)),
    meta: { showsError: true },
  });
  return (
    <FormDialog title={t("new")} submit={t("create")} onSubmit={create.mutate} busy={create.isPending} onClose={onClose}>
      <TextField label={t("name")} name="name" autoComplete="off" required />
      <ErrorNotice error={create.error} />
    </FormDialog>
  );
}
