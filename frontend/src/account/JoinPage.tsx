import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link, useLocation } from "react-router";

import { answer, api, ApiError, type Schemas } from "../api/client";
import { sessionQuery } from "../api/queries";
import { useT as useRoleName } from "../projects/messages";
import { Preferences } from "../shell/Preferences";
import { projectPath } from "../shell/project";
import { SignInPage } from "../signin/SignInPage";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { ErrorNotice, errorText } from "../ui/notices";
import { useT } from "./messages";

export default function JoinPage() {
  const t = useT();
  const token = useLocation().hash.slice(1);
  const session = useQuery(sessionQuery).data;
  const { data: purpose, error } = useQuery({
    queryKey: ["link", token],
    queryFn: () => answer(api.POST("/api/v1/invitations/purpose", { body: { token } })),
    staleTime: Infinity,
  });
  const [hasAccount, setHasAccount] = useState<boolean>();
  if (error) {
    return (
      <Doorway lead={error instanceof ApiError && error.status === 404 ? t("linkGone") : errorText(error)}>
        <Link to="/">{t("toSignIn")}</Link>
      </Doorway>
    );
  }
  if (!purpose || !session) return null;
  const isFree = purpose.role !== null && purpose.name === null;
  const usesAccount = isFree ? (hasAccount ?? session.user !== null) : purpose.needs_sign_in;
  if (usesAccount && (session.user === null || (!isFree && session.user !== purpose.name))) return <SignInPage />;
  return (
    <Acceptance token={token} purpose={purpose} signedInAs={usesAccount ? session.user : null}>
      {isFree && (
        <Button variant="quiet" onClick={() => setHasAccount(!usesAccount)}>
          {t(usesAccount ? "newAccount" : "haveAccount")}
        </Button>
      )}
    </Acceptance>
  );
}

type Props = { token: string; purpose: Schemas["LinkPurpose"]; signedInAs: string | null; children: ReactNode };

function Acceptance({ token, purpose: { project, role, name, invited_by }, signedInAs, children }: Props) {
  const t = useT();
  const roleName = useRoleName();
  const accept = useMutation({
    mutationFn(form: FormData) {
      const credentials = signedInAs ? {} : { username: String(form.get("username")), password: String(form.get("password")) };
      return api.POST("/api/v1/invitations/accept", { body: { token, ...credentials } });
    },
    // A fresh page keeps nothing of whoever was signed in before.
    onSuccess: () => location.replace(role === "annotator" ? projectPath(project, "work") : role ? projectPath(project) : "/"),
    meta: { showsError: true },
  });
  const lead = role ? t("invited", { by: invited_by, project, role: roleName(role).toLowerCase() }) : t("choosePassword", { name });
  return (
    <Doorway lead={lead}>
      <form
        className="stack"
        method="post"
        onSubmit={(event) => {
          event.preventDefault();
          accept.mutate(new FormData(event.currentTarget));
        }}
      >
        {!signedInAs && (
          <>
            <TextField
              label={t("name")}
              name="username"
              autoComplete="username"
              autoCapitalize="none"
              defaultValue={name ?? ""}
              readOnly={name !== null}
              required
            />
            <TextField label={t("password")} hint={t("passwordHint")} name="password" type="password" autoComplete="new-password" minLength={8} required />
          </>
        )}
        <ErrorNotice error={accept.error} />
        <Button type="submit" variant="primary" disabled={accept.isPending || accept.isSuccess}>
          {signedInAs ? t("joinAs", { name: signedInAs }) : t(role ? "join" : "setPassword")}
        </Button>
        {children}
      </form>
    </Doorway>
  );
}

function Doorway({ lead, children }: { lead: string; children: ReactNode }) {
  const t = useT();
  return (
    <main className="doorway">
      <title>{`${t("invitation")} · Samenloop`}</title>
      <h1>Samenloop</h1>
      <p className="tagline">{lead}</p>
      {children}
      <div className="row">
        <Preferences />
      </div>
    </main>
  );
}
