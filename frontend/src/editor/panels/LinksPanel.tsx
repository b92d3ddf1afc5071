import { useMemo, useState } from "react";

import type { Chain } from "../../annotation/chains";
import { Button } from "../../ui/Button";
import { Key } from "../../ui/Key";
import { useEditing } from "../context";
import { quoteOf } from "../describing";
import { RELATION_KEYS } from "../desk/commands";
import { CANDIDATE_KEYS, candidates, focusOnItem, linkTo, relationsOf } from "../desk/linking";
import { useT } from "../messages";
import { ChainNumber, InContext } from "./InContext";
import { KeyButton } from "./KeyButton";
import { MentionCard } from "./MentionCard";
import { OwnChain } from "./OwnChain";
import styles from "./panels.module.css";

const CHAINS_AT_FIRST = 25;
const MEMBERS_SHOWN = 5;

/** Pass 4: the item in focus with its chain, the chains that it may belong to, and then all the others. */
export function LinksPanel() {
  const t = useT();
  const { desk } = useEditing();
  const [shown, setShown] = useState(CHAINS_AT_FIRST);
  const { item, chains, view, mention, editable } = desk;
  const others = chains.numbered.filter((chain) => !item || chain !== chains.of(item));
  const kind = view.layer === "complex_events" ? "complex" : "chain";
  return (
    <>
      {item && <OwnChain key={item.id} item={item} />}
      {item && editable && <Candidates />}
      {mention && editable && (
        <details>
          <summary>{t("roleOfMention")}</summary>
          <MentionCard mention={mention} />
        </details>
      )}
      {others.length > 0 && (
        <section className={styles.card} aria-label={t(`all.${kind}`)}>
          <span className="eyebrow">{t(item && chains.of(item).number ? `other.${kind}` : `all.${kind}`)}</span>
          {others.slice(0, shown).map((chain) => (
            <ListedChain key={chain.members[0]!.id} chain={chain} />
          ))}
          {others.length > shown && (
            <Button small onClick={() => setShown(shown * 4)}>
              {t("more", { count: others.length - shown })}
            </Button>
          )}
        </section>
      )}
    </>
  );
}

function Candidates() {
  const t = useT();
  const { desk, act } = useEditing();
  const { view, chains, text } = desk;
  const likeliest = useMemo(() => candidates(desk), [desk]);
  const isComplex = view.layer === "complex_events";
  const hasKeys = !(view.selection && view.pointed);
  return (
    <section className={styles.card} aria-label={t("candidates")}>
      {isComplex ? (
        <span className="eyebrow">{t("belongsWith")}</span>
      ) : (
        <div className={styles.values} role="group" aria-label={t("relation")}>
          {relationsOf(desk).map((relation) => (
            <KeyButton
              key={relation}
              keyName={RELATION_KEYS[relation]}
              aria-pressed={relation === view.relation}
              title={t(`about.${relation}`)}
              onClick={() => act({ view: { relation } })}
            >
              {t(`relation.${relation}`)}
            </KeyButton>
          ))}
        </div>
      )}
      <ul className={styles.rows}>
        {likeliest.map((other, place) => (
          <li key={other.id}>
            <button
              type="button"
              aria-keyshortcuts={CANDIDATE_KEYS[place]}
              onClick={() => act(linkTo(desk, other, true))}
            >
              {hasKeys && <Key decorative>{CANDIDATE_KEYS[place]}</Key>}
              <ChainNumber chain={chains.of(other)} />
              <InContext text={text} item={other} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

function ListedChain({ chain }: { chain: Chain }) {
  const t = useT();
  const { desk, act } = useEditing();
  const { item, view, text, chains, editable } = desk;
  const first = chain.members[0]!;
  const name = (view.layer === "complex_events" && chain.name) || quoteOf(text, first, 30);
  const verb =
    view.relation !== "same" ? t(`relation.${view.relation}`) : t(item && chains.of(item).number ? "merge" : "add");
  return (
    <div className={styles.chain} role="group" aria-label={`${chain.number} ${name}`}>
      <div className={styles.chainHead}>
        <ChainNumber chain={chain} />
        <strong>{name}</strong>
        {item && editable && (
          <Button small onClick={() => act(linkTo(desk, first, true))}>
            {verb}
          </Button>
        )}
      </div>
      <ul className={styles.rows}>
        {chain.members.slice(0, MEMBERS_SHOWN).map((member) => (
          <li key={member.id}>
            <button type="button" onClick={() => act({ view: focusOnItem(member) })}>
              <InContext text={text} item={member} />
            </button>
          </li>
        ))}
      </ul>
      {chain.members.length > MEMBERS_SHOWN && (
        <small>{t("more", { count: chain.members.length - MEMBERS_SHOWN })}</small>
      )}
    </div>
  );
}
