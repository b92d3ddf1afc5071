import { memo, type MouseEvent, useEffect, useMemo, useRef } from "react";

import { type Event, PROPERTIES } from "../../annotation/record";
import { inTextOrder } from "../../annotation/span";
import type { Text } from "../../annotation/text";
import { useEditing } from "../context";
import { quoteOf } from "../describing";
import { USUAL_VALUES, VALUES } from "../desk/labels";
import { focusOn } from "../desk/view";
import { useT } from "../messages";
import styles from "./outline.module.css";

/** Of a longer list, the part around the event in focus. */
const ROWS = 60;

/** The events with their properties and their number of arguments, so that an odd or a missing one stands out. */
export function Outline() {
  const t = useT();
  const { desk, act } = useEditing();
  const { events } = desk.state.record;
  const list = useRef<HTMLOListElement>(null);
  const sorted = useMemo(() => events.toSorted(inTextOrder), [events]);
  const place = sorted.findIndex(({ id }) => id === desk.event?.id);
  const first = Math.max(0, (Math.floor(place / (ROWS / 3)) - 1) * (ROWS / 3));
  useEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [place]);
  if (sorted.length < 2) return null;

  function open({ target }: MouseEvent) {
    const event = (target as Element).closest("button")?.value;
    if (event) act({ view: focusOn({ event }) });
  }
  return (
    <section className={styles.outline} data-pass={desk.view.pass} aria-label={t("outline")}>
      <span className="eyebrow">{t("outline")}</span>
      <ol ref={list} tabIndex={0} onClick={open}>
        {sorted.slice(first, first + ROWS).map((event) => (
          <Row key={event.id} text={desk.text} event={event} isCurrent={event === sorted[place]} />
        ))}
      </ol>
    </section>
  );
}

const Row = memo(function Row({ text, event, isCurrent }: { text: Text; event: Event; isCurrent: boolean }) {
  const t = useT();
  const isBare = event.action.length === 0 && PROPERTIES.every((property) => !event[property]);
  return (
    <li>
      <button type="button" value={event.id} aria-current={isCurrent} tabIndex={-1}>
        <small>{text.sentenceNumber(event.span[0])}</small>
        <span className={isBare ? styles.extent : styles.action}>{quoteOf(text, event)}</span>
        {(isBare ? [] : PROPERTIES).map((property) => {
          const name = VALUES.find((each) => each.property === property && each.value === event[property])?.name;
          return (
            <small key={property} data-usual={event[property] === USUAL_VALUES[property]} data-unset={!name}>
              {name ? t(`value.${name}`) : "–"}
            </small>
          );
        })}
        <small title={t("tally.arguments", { count: event.arguments.length })}>{event.arguments.length || ""}</small>
      </button>
    </li>
  );
});
