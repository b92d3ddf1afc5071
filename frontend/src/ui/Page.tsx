import type { ReactNode } from "react";

type Props = { title: string; lead?: ReactNode; actions?: ReactNode; narrow?: boolean; children?: ReactNode };

/** The body of a page under the navigation, with its heading and the window's title. */
export function Page({ title, lead, actions, narrow, children }: Props) {
  return (
    <main id="main" className={narrow ? "page narrow" : "page"}>
      <title>{`${title} · Samenloop`}</title>
      <div className="page-head">
        <div>
          <h1>{title}</h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </main>
  );
}
