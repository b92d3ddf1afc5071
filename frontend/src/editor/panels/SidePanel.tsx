import { Button } from "../../ui/Button";
import { useEditing } from "../context";
import { quoteOf } from "../describing";
import { KEYS, LAYER_KEYS } from "../desk/commands";
import { onTrial } from "../desk/desk";
import { isFinished, reopen, reopenedBy } from "../desk/finishing";
import { focusOnItem } from "../desk/linking";
import { areFinished, groupLayers } from "../desk/passes";
import { useT } from "../messages";
import { EventCard } from "./EventCard";
import { KeyButton } from "./KeyButton";
import { LinksPanel } from "./LinksPanel";
import { MentionCard } from "./MentionCard";
import { Notes } from "./Notes";
import { Outline } from "./Outline";
import styles from "./panels.module.css";
import { RoleButtons } from "./RoleButtons";

const REOPENED_SHOWN = 12;

export function SidePanel() {
  const t = useT();
  const { desk, act } = useEditing();
  const { view, event, mention, editable, text, state } = desk;
  const stage = view.pass === 4 ? view.layer : view.pass;
  const reopened = reopenedBy(desk);
  const guide =
    onTrial(desk) && view.pass === 1 ? "suggestion" : editable && !desk.item && !event?.arguments.length && stage;
  const offersRoles =
    editable && (!mention || !!view.selection) && (view.pass === 3 ? !!event : !!view.selection && view.pass === 2);
  return (
    <aside className={styles.panel} aria-label={t("details")}>
      {view.pass === 4 && (
        <div className={styles.layers} role="group" aria-label={t("pass.4")}>
          {groupLayers(desk.complexEvents).map((layer) => (
            <KeyButton key={layer} keyName={LAYER_KEYS[layer]} variant="quiet" aria-pressed={layer === view.layer}>
              {t(`tab.${layer}`)}
              {areFinished([layer], state.record) && (
                <span className={styles.tick} role="img" aria-label={t("finished")} />
              )}
            </KeyButton>
          ))}
        </div>
      )}
      <div className={styles.scrolling} tabIndex={0} role="group" aria-label={t(`pass.${view.pass}`)}>
        {reopened.length > 0 && (
          <section className={styles.reopened} aria-label={t("newSinceFinishing")}>
            <small>{t("newSinceFinishing")}</small>
            {reopened.slice(0, REOPENED_SHOWN).map((item) => (
              <Button key={item.id} small onClick={() => act({ view: focusOnItem(item) })}>
                {quoteOf(text, item, 24)}
              </Button>
            ))}
          </section>
        )}
        {view.pass === 4 ? <LinksPanel /> : event && <EventCard event={event} />}
        {view.pass < 4 && mention && !view.selection && <MentionCard mention={mention} />}
        {offersRoles && <RoleButtons />}
        {guide && <p className={styles.guidance}>{t(`guide.${guide}`)}</p>}
        <Notes />
      </div>
      {view.pass < 4 && <Outline />}
      {editable && (
        <div className={styles.footer}>
          <KeyButton keyName={KEYS.note} variant="quiet">
            {t("note")}
          </KeyButton>
          <span className="grow" />
          {isFinished(desk) && (
            <Button small variant="quiet" onClick={() => act(reopen(desk))}>
              {t("reopen")}
            </Button>
          )}
          <KeyButton keyName={KEYS.finish} variant={isFinished(desk) ? undefined : "primary"}>
            <span>{t(isFinished(desk) ? "goOn" : `finish.${stage}`)}</span>
          </KeyButton>
        </div>
      )}
    </aside>
  );
}
