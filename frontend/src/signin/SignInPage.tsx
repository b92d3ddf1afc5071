import { useMutation } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { queryClient, sessionQuery } from "../api/queries";
import { Logo } from "../shell/Logo";
import { Preferences } from "../shell/Preferences";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { ErrorNotice } from "../ui/notices";
import { useT } from "./messages";

export function SignInPage() {
  const t = useT();
  const signIn = useMutation({
    mutationFn(form: FormData) {
      const body = { username: String(form.get("username")), password: String(form.get("password")) };
      return answer(api.POST("/api/v1/session", { body }));
    },
    onSuccess(session) {
      // What was fetched before may have been somebody else's.
      queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== "session" });
      queryClient.setQueryData(sessionQuery.queryKey, session);
    },
    meta: { showsError: true },
  });
  return (
    <main className="doorway">
      <title>{`${t("signIn")} · Samenloop`}</title>
      <Logo size={48} />
      <h1>Samenloop</h1>
      <p className="tagline">{t("tagline")}</p>
      <form
        className="stack"
        method="post"
        onSubmit={(event) => {
          event.preventDefault();
          signIn.mutate(new FormData(event.currentTarget));
        }}
      >
        <TextField label={t("username")} name="username" type="text" autoComplete="username" autoCapitalize="none" autoFocus required />
        <TextField label={t("password")} name="password" type="password" autoComplete="current-password" required />
        <ErrorNotice error={signIn.error} />
        <Button type="submit" variant="primary">
          {t("signIn")}
        </Button>
      </form>
      <div className="row">
        <Preferences />
      </div>
    </main>
  );
}
