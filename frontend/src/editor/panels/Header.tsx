import { Link } from "react-router";

import { WayBack } from "../../adjudication/WayBack";
import type { Saving } from "../../saving/outbox";
import { SavingStatus } from "../../saving/SavingStatus";
import { Logo } from "../../shell/Logo";
import { Preferences } from "../../shell/Preferences";
import { projectPath } from "../../shell/project";
import { Button } from "../../ui/Button";
import { type Icon, IconButton } from "../../ui/IconButton";
import { Key } from "../../ui/Key";
import { useEditing } from "../context";
import { KEYS } from "../desk/commands";
import { areFinished, layersOfPass, PASSES } from "../desk/passes";
import { useT } from "../messages";
import { titleOf } from "../opening/document";
import type { Neighbours } from "../opening/neighbours";
import styles from "./header.module.css";

export function Header({ saving, neighbours }: { saving: Saving<unknown>; neighbours: Neighbours }) {
  const t = useT();
  const { opened, desk, press } = useEditing();
  const { about, address } = opened;
  const { record, undo, redo } = desk.state;
  const tool = (
    icon: Icon,
    name: "previousArticle" | "nextArticle" | "undo" | "redo" | "history",
    disabled = false,
  ) => (
    <IconButton
      icon={icon}
      label={t(name)}
      keyName={KEYS[name]}
      disabled={disabled}
      onClick={() => press(KEYS[name])}
    />
  );
  return (
    <header className={styles.header}>
      <div className={styles.identity}>
        <Link to={projectPath(address.project)} title={t("toProject", { project: address.project })}>
          <Logo />
        </Link>
        <WayBack />
        <h1 className="bar-title">{titleOf(about)}</h1>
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
          {tool("previous", "previousArticle")}
          {tool("next", "nextArticle")}
        </span>
        {about.editable && tool("undo", "undo", undo.length === 0)}
        {about.editable && tool("redo", "redo", redo.length === 0)}
        {tool("history", "history")}
        <Preferences />
        <Button small variant="quiet" keycap={KEYS.help} onClick={() => press(KEYS.help)}>
          {t("help")}
        </Button>
      </div>
    </header>
  );
}
