import { type RefObject, useLayoutEffect, useRef } from "react";

import type { Span } from "../../annotation/record";
import type { ArticleHandle } from "../article/Article";
import { useEditing } from "../context";
import { KEYS } from "../desk/commands";
import { addEvent, eventAround } from "../desk/editing";
import { actionOrEvent } from "../desk/gestures";
import { addMention } from "../desk/linking";
import { useT } from "../messages";
import { KeyButton } from "./KeyButton";
import styles from "./panels.module.css";
import { RoleButtons } from "./RoleButtons";

const GAP = 12;

/** All that the selected words can become, beside them. */
export function SelectionToolbar({
  selection,
  article,
}: {
  selection: Span;
  article: RefObject<ArticleHandle | null>;
}) {
  const t = useT();
  const { desk, act } = useEditing();
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const toolbar = element.current!;
    const column = toolbar.offsetParent!.getBoundingClientRect();
    const visible = toolbar.offsetParent!.parentElement!.getBoundingClientRect();
    const [first, last] = [
      article.current!.rectOf([selection[0], selection[0] + 1]),
      article.current!.rectOf(selection),
    ];
    const above = first.top - GAP - toolbar.offsetHeight;
    const fitsBelow = last.bottom + GAP + toolbar.offsetHeight < visible.bottom || above < visible.top;
    const left = last.right - column.left - toolbar.offsetWidth / 2;
    toolbar.style.top = `${(fitsBelow ? last.bottom + GAP : above) - column.top}px`;
    toolbar.style.left = `${Math.max(0, Math.min(left, column.width - toolbar.offsetWidth))}px`;
  }, [selection, article]);

  const { pass, layer } = desk.view;
  const enterIn = (wanted: number) => (pass === wanted ? KEYS.enter : undefined);
  return (
    <div ref={element} className={styles.toolbar} role="group" aria-label={t("selection")}>
      <RoleButtons />
      <div className={styles.buttons}>
        <KeyButton variant="quiet" keyName={enterIn(1)} onClick={() => act(addEvent(desk, selection))}>
          {t("makeEvent")}
        </KeyButton>
        {eventAround(desk, selection) && (
          <KeyButton variant="quiet" keyName={enterIn(2)} onClick={() => act(actionOrEvent(desk, selection))}>
            {t("makeAction")}
          </KeyButton>
        )}
        {pass === 4 && layer === "entity_coreference" && (
          <KeyButton variant="quiet" keyName={KEYS.enter} onClick={() => act(addMention(desk, selection))}>
            {t("makeMention")}
          </KeyButton>
        )}
        {(desk.mention ?? desk.event) && (
          <KeyButton variant="quiet" keyName={KEYS.edge}>
            {t("moveEdge")}
          </KeyButton>
        )}
        <KeyButton variant="quiet" keyName={KEYS.note}>
          {t("note")}
        </KeyButton>
      </div>
    </div>
  );
}
