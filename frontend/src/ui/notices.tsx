import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Button } from "./Button";
import { t, useT } from "./messages";

export function errorText(error: unknown): string {
  // This is how fetch says that there was no answer.
  if (error instanceof TypeError) return t("unreachable");
  return error instanceof Error ? error.message : String(error);
}

export function Notice({ tone, children }: { tone?: "good" | "warning" | "error"; children: ReactNode }) {
  return (
    <div className={`notice ${tone ?? ""}`} role={tone === "error" ? "alert" : undefined}>
      {children}
    </div>
  );
}

/** Nothing while there is no error. */
export function ErrorNotice({ error }: { error: unknown }) {
  return error ? <Notice tone="error">{errorText(error)}</Notice> : null;
}

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** A query's data once it is there; until then a wait, or the error. */
export function Loaded<Data>({ query, children }: { query: UseQueryResult<Data>; children: (data: Data) => ReactNode }) {
  const say = useT();
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <p className="loading">{say("loading")}</p>;
  return (
    <Notice tone="error">
      {errorText(query.error)}{" "}
      <Button small onClick={() => void query.refetch()}>
        {say("retry")}
      </Button>
    </Notice>
  );
}
