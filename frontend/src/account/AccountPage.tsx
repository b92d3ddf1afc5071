import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { answer, api, type Schemas } from "../api/client";
import { useFormat } from "../i18n/format";
import { useSession } from "../shell/SessionGate";
import { ActionTable } from "../team/ActionTable";
import { Button } from "../ui/Button";
import { Dialog, FormDialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { ErrorNotice, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { toast } from "../ui/toasts";
import { useT } from "./messages";
import { Secret } from "./Secret";

export default function AccountPage() {
  const t = useT();
  return (
    <Page title={t("account")} lead={useSession().user}>
      <div className="columns">
        <PasswordForm />
        <Tokens />
      </div>
    </Page>
  );
}

function PasswordForm() {
  const t = useT();
  const { user } = useSession();
  const change = useMutation({
    mutationFn(element: HTMLFormElement) {
      const form = new FormData(element);
      return api.POST("/api/v1/account/password", { body: { old: String(form.get("old")), new: String(form.get("new")) } });
    },
    onSuccess(_, element) {
      element.reset();
      toast(t("passwordChanged"));
    },
    meta: { showsError: true },
  });
  return (
    <form
      className="card stack"
      method="post"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(event.currentTarget);
      }}
    >
      <h2>{t("password")}</h2>
      {/* Tells a password manager whose password this is. */}
      <input hidden readOnly autoComplete="username" value={user} />
      <TextField label={t("oldPassword")} name="old" type="password" autoComplete="current-password" required />
      <TextField label={t("newPassword")} hint={t("passwordHint")} name="new" type="password" autoComplete="new-password" minLength={8} required />
      <ErrorNotice error={change.error} />
      <div>
        <Button type="submit" disabled={change.isPending}>
          {t("changePassword")}
        </Button>
      </div>
    </form>
  );
}

function Tokens() {
  const t = useT();
  const { moment } = useFormat();
  const [revoking, setRevoking] = useState<Schemas["ApiToken"]>();
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => answer(api.GET("/api/v1/account/tokens")) });
  const create = useMutation({ mutationFn: () => answer(api.POST("/api/v1/account/tokens")), onSuccess: () => tokens.refetch() });
  const revoke = useMutation({
    mutationFn: (token: string) => api.DELETE("/api/v1/account/tokens/{token}", { params: { path: { token } } }),
    onSettled: () => tokens.refetch().then(() => setRevoking(undefined)),
  });
  return (
    <div className="card stack">
      <h2>{t("tokens")}</h2>
      <p className="muted">{t("tokensLead")}</p>
      <Loaded query={tokens}>
        {({ results }) =>
          results.length > 0 && (
            <ActionTable label={t("tokens")} columns={[t("begins"), t("made")]}>
              {results.map((token) => (
                <tr key={token.id}>
                  <td>
                    <code>{token.start}…</code>
                  </td>
                  <td>{moment(token.created)}</td>
                  <td>
                    <Button small onClick={() => setRevoking(token)}>
                      {t("revoke")}
                    </Button>
                  </td>
                </tr>
              ))}
            </ActionTable>
          )
        }
      </Loaded>
      <div>
        <Button disabled={create.isPending} onClick={() => create.mutate()}>
          {t("newToken")}
        </Button>
      </div>
      {create.data && (
        <Dialog title={t("newToken")} onClose={create.reset}>
          <Secret label={t("token")} hint={t("tokenHint")} value={create.data.token} />
        </Dialog>
      )}
      {revoking && (
        <FormDialog
          danger
          title={t("revokeWhich", { start: revoking.start })}
          submit={t("revoke")}
          onSubmit={() => revoke.mutate(revoking.id)}
          onClose={() => setRevoking(undefined)}
        >
          <p>{t("revokeHint")}</p>
        </FormDialog>
      )}
    </div>
  );
}
