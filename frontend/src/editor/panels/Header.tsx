import { Link } from "react-router";

import { WayBack } from "../../adjudication/WayBack";
import type { Saving } from "../../saving/outbox";
import { SavingStatus } from "../../saving/SavingStatus";
import { Logo } from "../../shell/Logo";
import { Preferences } from "../../shell/Preferences";
import { projectPath } from "../../shell/project";
import { Button } from "../../ui/Button";
import { Key } from "../../ui/Key";
import { capOf } from "../../ui/keys";
import { useEditing } from "../context";
import { KEYS } from "../desk/commands";
import { areFinished, layersOfPass, PASSES } from "../desk/passes";
import styles from "../editor.module.css";
import { useT } from "../messages";
import { titleOf } from "../opening/document";
import type { Neighbours } from "../opening/neighbours";

export function Header({ saving, neighbours }: { saving: Saving<unknown>; neighbours: Neighbours }) {
  const t = useT();
  const { opened, desk, press } = useEditing();
  const { about, address } = opened;
  const { record, undo, redo } = desk.state;
  const tool = (key: string, label: string, path: string, disabled = false) => (
    <Button
      small
      variant="quiet"
      aria-label={label}
      title={`${label} (${capOf(key)})`}
      disabled={disabled}
      onClick={() => press(key)}
    >
      <svg
        width="16"
        height="16"
        viewBox="0 0 16 16"
        fill="none"
        stroke="currentColor"
        strokeWidth="1.5"
        strokeLinecap="round"
        strokeLinejoin="round"
        aria-hidden
      >
        <path d={path} />
      </svg>
    </Button>
  );
  return (
    <header className={styles.header}>
      <div className={styles.identity}>
        <Link to={projectPath(address.project)} title={t("toProject", { project: address.project })}>
          <Logo />
        </Link>
        <WayBack />
        <h1>{titleOf(about)}</h1>
        {(!about.editable || address.annotator) && (
          <span className="badge accent">
            {t(about.editable ? "versionOf" : "readOnly", { annotator: about.annotator })}
          </span>
        )}
      </div>
      <nav className={styles.passes} aria-label={t("passes")}>
        {[...PASSES, 5 as const].map((pass) => {
          const layers = layersOfPass(pass, desk.complexEvents);
          const mark = areFinished(layers, record)
            ? "finished"
            : record.reopened.some(({ layer }) => layers.includes(layer)) && "reopened";
          const unavailable = pass === 5 && !neighbours.board;
          return (
            <button
              key={pass}
              type="button"
              aria-current={pass === desk.view.pass && "step"}
              aria-disabled={unavailable}
              aria-keyshortcuts={`${pass}`}
              onClick={() => press(`${pass}`)}
            >
              <Key decorative>{pass}</Key>
              <span className={styles.passName}>{t(`pass.${pass}`)}</span>
              <span
                className={styles[mark || "open"]}
                role={mark ? "img" : undefined}
                aria-label={mark ? t(mark) : undefined}
              />
            </button>
          );
        })}
      </nav>
      <div className={styles.tools}>
        {about.editable && <SavingStatus saving={saving} />}
        <span className={styles.whenNarrow}>
          {tool(KEYS.previousArticle, t("previousArticle"), "M10 3 5 8l5 5")}
          {tool(KEYS.nextArticle, t("nextArticle"), "m6 3 5 5-5 5")}
        </span>
        {about.editable &&
          tool(KEYS.undo, t("undo"), "M5.5 2.5 2 6l3.5 3.5M2 6h7.5a3.75 3.75 0 0 1 0 7.5H7", undo.length === 0)}
        {about.editable &&
          tool(KEYS.redo, t("redo"), "M10.5 2.5 14 6l-3.5 3.5M14 6H6.5a3.75 3.75 0 0 0 0 7.5H9", redo.length === 0)}
        {tool(KEYS.history, t("history"), "M8 4.5V8l2.5 1.5M14.5 8a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0")}
        <Preferences />
        <Button small variant="quiet" keycap={KEYS.help} onClick={() => press(KEYS.help)}>
          {t("help")}
        </Button>
      </div>
    </header>
  );
}
