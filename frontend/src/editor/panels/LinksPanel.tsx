import { memo, type MouseEvent, useState } from "react";

import type { Chain } from "../../annotation/chains";
import { equal } from "../../annotation/items";
import { itemsOf } from "../../annotation/record";
import type { Text } from "../../annotation/text";
import { Button } from "../../ui/Button";
import { Key } from "../../ui/Key";
import { useEditing } from "../context";
import { quoteOf } from "../describing";
import { CANDIDATE_KEYS, candidates } from "../desk/candidates";
import { RELATION_KEYS } from "../desk/commands";
import { focusOnItem, linkTo, relationsOf } from "../desk/linking";
import { useT } from "../messages";
import chainStyles from "./chains.module.css";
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
  const { item, mention, editable } = useEditing().desk;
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
      <OtherChains />
    </>
  );
}

function OtherChains() {
  const t = useT();
  const { desk, act } = useEditing();
  const [shown, setShown] = useState(CHAINS_AT_FIRST);
  const { item, chains, view, text, record, editable } = desk;
  const own = item && chains.of(item);
  const others = chains.numbered.filter((chain) => chain !== own);
  if (others.length === 0) return null;
  const kind = view.layer === "complex_events" ? "complex" : "chain";
  const verb = view.relation !== "same" ? t(`relation.${view.relation}`) : t(own?.number ? "merge" : "add");

  function onClick({ target }: MouseEvent) {
    const button = (target as Element).closest("button");
    const member = itemsOf(record, view.layer).find(({ id }) => id === button?.value);
    if (member) act(button!.name === "link" ? linkTo(desk, member, true) : { view: focusOnItem(member) });
  }
  return (
    <section className={styles.card} aria-label={t(`all.${kind}`)} onClick={onClick}>
      <span className="eyebrow">{t(own?.number ? `other.${kind}` : `all.${kind}`)}</span>
      {others.slice(0, shown).map((chain) => (
        <ListedChain
          key={chain.members[0]!.id}
          text={text}
          chain={chain}
          name={(kind === "complex" && chain.name) || quoteOf(text, chain.members[0]!, 30)}
          verb={item && editable ? verb : undefined}
        />
      ))}
      {others.length > shown && (
        <Button small onClick={() => setShown(shown * 4)}>
          {t("more", { count: others.length - shown })}
        </Button>
      )}
    </section>
  );
}

function Candidates() {
  const t = useT();
  const { desk, act } = useEditing();
  const { view, chains, text } = desk;
  const isComplex = view.layer === "complex_events";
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
        {candidates(desk).map((other, place) => (
          <li key={other.id}>
            <button
              type="button"
              aria-keyshortcuts={CANDIDATE_KEYS[place]}
              onClick={() => act(linkTo(desk, other, true))}
            >
              <Key decorative>{CANDIDATE_KEYS[place]}</Key>
              <ChainNumber chain={chains.of(other)} />
              <InContext text={text} item={other} />
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

type ListedProps = { text: Text; chain: Chain; name: string; verb: string | undefined };

/** Drawn again only when it changes. Its buttons name a member, and the list answers them. */
const ListedChain = memo(function ListedChain({ text, chain, name, verb }: ListedProps) {
  const t = useT();
  return (
    <div className={chainStyles.chain} role="group" aria-label={`${chain.number} ${name}`}>
      <div className={chainStyles.chainHead}>
        <ChainNumber chain={chain} />
        <strong>{name}</strong>
        {verb && (
          <Button small name="link" value={chain.members[0]!.id}>
            {verb}
          </Button>
        )}
      </div>
      <ul className={styles.rows}>
        {chain.members.slice(0, MEMBERS_SHOWN).map((member) => (
          <li key={member.id}>
            <button type="button" value={member.id}>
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
}, equal);
