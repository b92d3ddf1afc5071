import { type ReactNode, useState } from "react";
import { Link } from "react-router";

import { WayBack } from "../adjudication/WayBack";
import { Logo } from "../shell/Logo";
import { Preferences } from "../shell/Preferences";
import { projectPath } from "../shell/project";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/IconButton";
import { Key } from "../ui/Key";
import { useKeys } from "../ui/useKeys";
import { useBoard } from "./context";
import { Finishing } from "./Finishing";
import { Help } from "./Help";
import { useT } from "./messages";
import type { Board } from "./state";
import styles from "./styles/header.module.css";

const VIEWS = [
  ["link", "L"],
  ["taxonomy", "T"],
  ["grid", "G"],
] as const;

export type View = (typeof VIEWS)[number][0];

type Props = {
  board: Board;
  view: View;
  onView(view: View): void;
  onRevert(type: "undo" | "redo"): void;
  children: ReactNode;
};

export function Header({ board, view, onView, onRevert, children }: Props) {
  const t = useT();
  const { address, editable } = useBoard();
  const [helping, setHelping] = useState(false);
  const reverting = (type: "undo" | "redo") => editable && (() => onRevert(type));
  useKeys({
    ...Object.fromEntries(VIEWS.map(([name, key]) => [key, () => onView(name)])),
    "Ctrl+Z": reverting("undo"),
    "Ctrl+Shift+Z": reverting("redo"),
    "Ctrl+Y": reverting("redo"),
    "?": () => setHelping(true),
  });
  return (
    <header className={styles.header}>
      <title>{`${board.cluster} · ${t("board")} · Samenloop`}</title>
      <Link to={`${projectPath(address.project)}?cluster=${address.cluster}`} title={t("documents")}>
        <Logo />
      </Link>
      <WayBack concepts />
      <h1>
        {board.cluster} <small>{t("board")}</small>
      </h1>
      <nav className="tabs" aria-label={t("views")}>
        {VIEWS.map(([name, key]) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === view}
            aria-keyshortcuts={key}
            onClick={() => onView(name)}
          >
            {t(name)} <Key decorative>{key}</Key>
          </button>
        ))}
      </nav>
      <div className={styles.tools}>
        {editable ? (
          <>
            {children}
            {(["undo", "redo"] as const).map((type) => (
              <IconButton
                key={type}
                icon={type}
                label={t(type)}
                keyName={type === "undo" ? "Ctrl+Z" : "Ctrl+Shift+Z"}
                disabled={board[type].length === 0}
                onClick={() => onRevert(type)}
              />
            ))}
            <Finishing />
          </>
        ) : (
          <span className="badge">{t("readOnly", { annotator: board.annotator })}</span>
        )}
        <Preferences />
        <Button small variant="quiet" keycap="?" onClick={() => setHelping(true)}>
          {t("help")}
        </Button>
      </div>
      {helping && <Help onClose={() => setHelping(false)} />}
    </header>
  );
}
