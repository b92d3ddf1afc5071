import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link, Outlet } from "react-router";

import { api } from "../api/client";
import { Button } from "../ui/Button";
import { WorkerBanner } from "../operations/WorkerBanner";
import { EncoderBanner } from "./EncoderBanner";
import { Logo } from "./Logo";
import { useT } from "./messages";
import { Preferences } from "./Preferences";
import { useSession } from "./SessionGate";

export default function Frame({ project, navigation }: { project?: string; navigation?: ReactNode }) {
  const t = useT();
  const { user } = useSession();
  // A fresh page keeps nothing of this person in memory.
  const signOut = useMutation({ mutationFn: () => api.DELETE("/api/v1/session"), onSuccess: () => location.assign("/") });
  return (
    <>
      <header className="masthead">
        <a className="skip" href="#main">
          {t("skip")}
        </a>
        <div className="masthead-top">
          <Link to="/" className="wordmark" title={t("projects")}>
            <Logo />
            Samenloop
          </Link>
          {project && <span className="masthead-project">{project}</span>}
          <span className="grow" />
          <Preferences />
          <Link to="/account">{user}</Link>
          <Button small variant="quiet" onClick={() => signOut.mutate()}>
            {t("signOut")}
          </Button>
        </div>
        {navigation}
        <WorkerBanner />
        <EncoderBanner />
      </header>
      <Outlet />
    </>
  );
}
