import type { CSSProperties } from "react";

import { Chains } from "../../annotation/chains";
import { byId } from "../../annotation/items";
import { type Event, PROPERTIES } from "../../annotation/record";
import { inTextOrder } from "../../annotation/span";
import type { EventFields } from "../../annotation/steps";
import { Button } from "../../ui/Button";
import { roleTone } from "../article/marks";
import { useEditing } from "../context";
import { nameOfRole, quoteOf } from "../describing";
import { KEYS } from "../desk/commands";
import { kept, onTrial } from "../desk/desk";
import { removeArgument, removeEvent, setProperties } from "../desk/editing";
import { VALUES } from "../desk/labels";
import { focusOn } from "../desk/view";
import { useT } from "../messages";
import { ConceptLine } from "./ConceptLine";
import { KeyButton } from "./KeyButton";
import styles from "./panels.module.css";

const COREFERENTS_SHOWN = 6;

/** The event in focus, with all that it has. Each part can be changed from any pass. */
export function EventCard({ event }: { event: Event }) {
  const t = useT();
  const { desk, act } = useEditing();
  const { text, record, editable, offer } = desk;
  const trial = onTrial(desk)?.adds ?? [];
  const mentions = byId(record.mentions);
  const [proposed] = offer?.steps ?? [];
  const offered: EventFields = proposed?.type === "update_event" && proposed.id === event.id ? proposed : {};
  const chain = new Chains(record, "event_coreference").of(event);
  return (
    <section className={trial.includes(event.id) ? styles.suggestedCard : styles.card} aria-label={t("event")}>
      <div className={styles.cardHead}>
        <span className="eyebrow">
          {t(trial.includes(event.id) ? "offer.extents" : "event")} ·{" "}
          {t("sentence", { number: text.sentenceNumber(event.span[0]) })}
        </span>
        {editable && (
          <KeyButton
            keyName={desk.mention ? undefined : KEYS.remove}
            variant="quiet"
            onClick={() => act(removeEvent(desk))}
          >
            {t("delete")}
          </KeyButton>
        )}
      </div>
      <h2 className={event.action.length > 0 ? styles.action : styles.noAction}>
        {event.action.length > 0 ? text.quote(event.action) : t("noAction")}
      </h2>
      {PROPERTIES.map((property) => (
        <div key={property} className={styles.values} role="group" aria-label={t(property)}>
          {VALUES.filter((each) => each.property === property && (editable || event[property] === each.value)).map(
            ({ name, key, value }) => (
              <KeyButton
                key={name}
                keyName={key}
                aria-pressed={event[property] === value}
                className={offered[property] === value ? styles.offered : undefined}
                title={t(`about.${name}`)}
                onClick={() =>
                  act(
                    setProperties(desk, {
                      [property]: event[property] === value && !trial.includes(event.id) ? null : value,
                    }),
                  )
                }
              >
                {t(`value.${name}`)}
              </KeyButton>
            ),
          )}
        </div>
      ))}
      {editable && desk.view.pass === 2 && PROPERTIES.some((property) => !event[property]) && (
        <KeyButton keyName={KEYS.usual} variant="quiet" className={styles.usual}>
          {t("usual")}
        </KeyButton>
      )}
      {event.arguments.length > 0 && (
        <ul className={styles.arguments} aria-label={t("arguments")}>
          {event.arguments
            .map((id) => mentions.get(id)!)
            .sort(inTextOrder)
            .map((mention) => (
              <li
                key={mention.id}
                style={{ "--tone": roleTone(mention) } as CSSProperties}
                data-suggested={trial.includes(mention.id)}
              >
                <button
                  type="button"
                  aria-pressed={mention === desk.mention}
                  onClick={() => act({ view: focusOn({ ...kept(desk), mention: mention.id }) })}
                >
                  <span>{nameOfRole(mention)}</span> <span className="serif">{quoteOf(text, mention, 80)}</span>
                </button>
                {editable && (
                  <Button
                    small
                    variant="quiet"
                    aria-label={t("removeArgument", { words: quoteOf(text, mention) })}
                    onClick={() => act(removeArgument(desk, event, mention.id))}
                  >
                    ✕
                  </Button>
                )}
              </li>
            ))}
        </ul>
      )}
      {chain.members.length > 1 && (
        <p className={styles.fact}>
          <small>{t("relation.same")}</small>
          {chain.members
            .filter((other) => other !== event)
            .slice(0, COREFERENTS_SHOWN)
            .map((other) => (
              <Button key={other.id} small variant="quiet" onClick={() => act({ view: focusOn({ event: other.id }) })}>
                ‘{quoteOf(text, other, 24)}’
              </Button>
            ))}
        </p>
      )}
      <ConceptLine id={chain.name} />
    </section>
  );
}
