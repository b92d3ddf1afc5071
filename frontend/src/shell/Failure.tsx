import { Link, useRouteError } from "react-router";

import { Button } from "../ui/Button";
import { ErrorNotice } from "../ui/notices";
import { Page } from "../ui/Page";
import { useT } from "./messages";

/** In the place of a page that cannot be shown. */
export function Problem({ error }: { error: unknown }) {
  const t = useT();
  return (
    <Page title={t("failure")} narrow>
      <ErrorNotice error={error} />
      <div className="row">
        <Button onClick={() => location.reload()}>{t("reload")}</Button>
        <Link to="/">{t("projects")}</Link>
      </div>
    </Page>
  );
}

export function Failure() {
  return <Problem error={useRouteError()} />;
}

export function NotFound() {
  const t = useT();
  return (
    <Page title={t("notFound")} narrow>
      <Link to="/">{t("projects")}</Link>
    </Page>
  );
}
