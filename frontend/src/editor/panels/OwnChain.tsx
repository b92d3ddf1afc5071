import { useState } from "react";

import { type Item, scopeOf } from "../../annotation/chains";
import { byId, without } from "../../annotation/items";
import { itemsOf, type LinkLayer, linksOf } from "../../annotation/record";
import { Button } from "../../ui/Button";
import { TextField } from "../../ui/fields";
import { useEditing } from "../context";
import { nameOfRole, quoteOf } from "../describing";
import { KEYS } from "../desk/commands";
import { edit } from "../desk/desk";
import { focusOnItem, splitOff } from "../desk/linking";
import { useT } from "../messages";
import chainStyles from "./chains.module.css";
import { ConceptLine } from "./ConceptLine";
import { ChainNumber, InContext } from "./InContext";
import { KeyButton } from "./KeyButton";
import styles from "./panels.module.css";

/** The item in focus, with the chain or complex event that it is in. Ticked members can be split off together. */
export function OwnChain({ item }: { item: Item }) {
  const t = useT();
  const { desk, act } = useEditing();
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const { text, chains, view, editable, record } = desk;
  const chain = chains.of(item);
  const ids = chain.members.map(({ id }) => id);
  const leaving = ticked.filter((id) => ids.includes(id));
  const items = byId(itemsOf(record, view.layer));
  const links = linksOf(record, view.layer).filter(
    ({ source, target }) => ids.includes(source) || ids.includes(target),
  );
  const isComplex = view.layer === "complex_events";

  function label(value: string) {
    const trimmed = value.trim() || null;
    if (trimmed !== chain.name) act(edit(desk, [{ type: "label_complex_event", event: item.id, label: trimmed }]));
  }

  return (
    <section className={styles.card} aria-label={t("inFocus")}>
      <div className={styles.cardHead}>
        <span className="eyebrow">
          {"action" in item ? t("event") : nameOfRole(item)} ·{" "}
          {t("sentence", { number: text.sentenceNumber(item.span[0]) })}
        </span>
        {chain.number && editable && (
          <KeyButton keyName={KEYS.takeOut} variant="quiet">
            {t("takeOut")}
          </KeyButton>
        )}
      </div>
      <div className={chainStyles.chainHead}>
        <ChainNumber chain={chain} />
        <h2>{quoteOf(text, item)}</h2>
      </div>
      {isComplex && chain.number && (
        <TextField
          key={chain.name}
          label={t("label")}
          defaultValue={chain.name ?? ""}
          readOnly={!editable}
          hint={t("scope", {
            sentences: scopeOf(text, chain)
              .map(([start]) => text.sentenceNumber(start))
              .join(", "),
          })}
          onBlur={({ target }) => label(target.value)}
          onKeyDown={({ key, currentTarget }) => (key === "Enter" || key === "Escape") && currentTarget.blur()}
        />
      )}
      {chain.members.length > 1 && (
        <ul className={`${styles.rows} ${chainStyles.members}`} aria-label={t("members")}>
          {chain.members.map((member) => (
            <li key={member.id}>
              {editable && (
                <input
                  type="checkbox"
                  aria-label={t("tick", { words: quoteOf(text, member), number: text.sentenceNumber(member.span[0]) })}
                  checked={leaving.includes(member.id)}
                  onChange={({ target }) =>
                    setTicked(target.checked ? [...leaving, member.id] : without(leaving, member.id))
                  }
                />
              )}
              <button type="button" aria-current={member === item} onClick={() => act({ view: focusOnItem(member) })}>
                <InContext text={text} item={member} />
              </button>
            </li>
          ))}
        </ul>
      )}
      {leaving.length > 0 && (
        <Button
          small
          onClick={() => {
            act(splitOff(desk, leaving));
            setTicked([]);
          }}
        >
          {t("splitOff", { count: leaving.length })}
        </Button>
      )}
      {links.map(({ source, target, type }) => {
        const isSource = ids.includes(source);
        const other = items.get(isSource ? target : source)!;
        const relation = t(
          `relation.${type === "part_whole" ? (isSource ? "part" : "whole") : isSource ? "token" : "type"}`,
        );
        const unlink = () => act(edit(desk, [{ type: "remove_link", layer: view.layer as LinkLayer, source, target }]));
        return (
          <p key={`${source} ${target} ${type}`} className={styles.fact}>
            <small>{relation}</small>
            <Button small variant="quiet" onClick={() => act({ view: focusOnItem(other) })}>
              ‘{quoteOf(text, other, 28)}’
            </Button>
            {editable && (
              <Button
                small
                variant="quiet"
                aria-label={t("removeLink", { words: quoteOf(text, other) })}
                onClick={unlink}
              >
                ✕
              </Button>
            )}
          </p>
        );
      })}
      <ConceptLine id={view.layer === "event_coreference" ? chain.name : null} />
    </section>
  );
}
