import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { Secret } from "../account/Secret";
import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { useFormat } from "../i18n/format";
import { useT as useRoleName } from "../projects/messages";
import { type Role, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Dialog, FormDialog } from "../ui/Dialog";
import { Select, TextField } from "../ui/fields";
import { ErrorNotice, Loaded, Notice } from "../ui/notices";
import { Page } from "../ui/Page";
import { ActionTable } from "./ActionTable";
import { useT } from "./messages";
import { inProject, membersQuery, refreshTeam } from "./queries";
import styles from "./team.module.css";

type Member = Schemas["Member"];

const ROLES: Role[] = ["annotator", "curator", "reader", "admin"];

export default function PeoplePage() {
  const t = useT();
  const { name: project } = useProject();
  const [inviting, setInviting] = useState(false);
  const members = useQuery(membersQuery(project));
  const invite = (
    <Button variant="primary" onClick={() => setInviting(true)}>
      {t("invite")}
    </Button>
  );
  return (
    <Page title={t("people")} lead={t("peopleLead")} actions={invite}>
      <Loaded query={members}>{(rows) => <Members members={rows} />}</Loaded>
      <OpenInvitations />
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </Page>
  );
}

function RoleOptions() {
  const roleName = useRoleName();
  return ROLES.map((role) => (
    <option key={role} value={role}>
      {roleName(role)}
    </option>
  ));
}

function Members({ members }: { members: Member[] }) {
  const t = useT();
  const { moment } = useFormat();
  const { name: project } = useProject();
  const [removing, setRemoving] = useState<Member>();
  const of = ({ id }: Member) => ({ params: { path: { project, member: id } } });
  // An admin may have changed their own role, and with it what they can see.
  const refreshAll = () => void queryClient.invalidateQueries();
  const changeRole = useMutation({
    mutationFn: ({ member, role }: { member: Member; role: Role }) =>
      api.PATCH("/api/v1/projects/{project}/members/{member}", { ...of(member), body: { role } }),
    onSettled: refreshAll,
  });
  const remove = useMutation({
    mutationFn: (member: Member) => api.DELETE("/api/v1/projects/{project}/members/{member}", of(member)),
    onSuccess: refreshAll,
    onSettled: () => setRemoving(undefined),
  });
  const reset = useMutation({
    mutationFn: (member: Member) => answer(api.POST("/api/v1/projects/{project}/members/{member}/password-reset", of(member))),
  });
  return (
    <>
      <ActionTable label={t("people")} columns={[t("name"), t("role"), t("lastSignIn")]}>
        {members.map((member) => (
          <tr key={member.id}>
            <td className={styles.title}>{member.name}</td>
            <td>
              <select
                aria-label={t("roleOf", { name: member.name })}
                value={member.role}
                onChange={({ target }) => changeRole.mutate({ member, role: target.value as Role })}
              >
                <RoleOptions />
              </select>
            </td>
            <td className="muted">{member.last_sign_in ? moment(member.last_sign_in) : t(member.has_password ? "never" : "noPassword")}</td>
            <td>
              <Button small onClick={() => reset.mutate(member)}>
                {t("resetPassword")}
              </Button>{" "}
              <Button small onClick={() => setRemoving(member)}>
                {t("remove")}
              </Button>
            </td>
          </tr>
        ))}
      </ActionTable>
      {reset.isSuccess && <LinkDialog title={t("resetLink", { name: reset.variables.name })} issued={reset.data} onClose={reset.reset} />}
      {removing && (
        <FormDialog
          danger
          title={t("removeWho", { name: removing.name })}
          submit={t("remove")}
          onSubmit={() => remove.mutate(removing)}
          onClose={() => setRemoving(undefined)}
        >
          <p>{t("removeHint")}</p>
        </FormDialog>
      )}
    </>
  );
}

function InviteDialog({ onClose }: { onClose: () => void }) {
  const t = useT();
  const { name: project } = useProject();
  const invite = useMutation({
    mutationFn(form: FormData) {
      const body = { role: form.get("role") as Role, name: String(form.get("name")) };
      return answer(api.POST("/api/v1/projects/{project}/invitations", { ...inProject(project), body }));
    },
    onSuccess: refreshTeam,
    meta: { showsError: true },
  });
  if (invite.data) return <LinkDialog title={t("invitationLink")} issued={invite.data} onClose={onClose} />;
  return (
    <FormDialog title={t("invite")} submit={t("makeLink")} busy={invite.isPending} onSubmit={invite.mutate} onClose={onClose}>
      <Select label={t("role")} name="role">
        <RoleOptions />
      </Select>
      <TextField label={t("forName")} hint={t("forNameHint")} name="name" autoComplete="off" />
      <ErrorNotice error={invite.error} />
    </FormDialog>
  );
}

function LinkDialog({ title, issued, onClose }: { title: string; issued: Schemas["IssuedLink"]; onClose: () => void }) {
  const t = useT();
  const { moment } = useFormat();
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="stack">
        <Secret label={t("link")} hint={t("linkHint", { until: moment(issued.expires) })} value={location.origin + issued.link} />
        {["127.0.0.1", "localhost"].includes(location.hostname) && <Notice>{t("linkIsLocal")}</Notice>}
      </div>
    </Dialog>
  );
}

function OpenInvitations() {
  const t = useT();
  const roleName = useRoleName();
  const { moment } = useFormat();
  const { name: project } = useProject();
  const invitations = useQuery({
    queryKey: ["team", project, "invitations"],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/invitations", inProject(project))),
  }).data?.results;
  const withdraw = useMutation({
    mutationFn: (invitation: number) =>
      api.DELETE("/api/v1/projects/{project}/invitations/{invitation}", { params: { path: { project, invitation } } }),
    onSettled: refreshTeam,
  });
  if (!invitations?.length) return null;
  return (
    <>
      <h2>{t("openInvitations")}</h2>
      <ActionTable label={t("openInvitations")} columns={[t("name"), t("role"), t("until")]}>
        {invitations.map(({ id, name, role, expires }) => (
          <tr key={id}>
            <td>{name ?? <span className="muted">{t("anyone")}</span>}</td>
            <td>{roleName(role)}</td>
            <td className="muted">{moment(expires)}</td>
            <td>
              <Button small onClick={() => withdraw.mutate(id)}>
                {t("withdraw")}
              </Button>
            </td>
          </tr>
        ))}
      </ActionTable>
    </>
  );
}
