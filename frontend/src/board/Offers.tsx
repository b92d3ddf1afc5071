import { useState } from "react";

import { useFormat } from "../i18n/format";
import { reasonInWords, reasonsOf } from "../i18n/reasons";
import { Button } from "../ui/Button";
import { Key } from "../ui/Key";
import { capOf } from "../ui/keys";
import { useT as useGeneralT } from "../ui/messages";
import { Origin } from "../ui/Origin";
import { useKeys } from "../ui/useKeys";
import { ConceptPicker } from "./ConceptPicker";
import { useBoard } from "./context";
import { Mention } from "./Mention";
import { useT } from "./messages";
import { chainsOf, locate, type Located, nextWaiting, placeOf, waitingIn } from "./reading";
import type { Content, Step } from "./state";
import { accept, asOne, link, newConcept, reject } from "./steps";
import common from "./styles/common.module.css";
import styles from "./styles/offers.module.css";
import { type Offer, useOffers } from "./useOffers";
import { labelFor, wordingsOf } from "./wording";

/** The concept that a chain was just given, how many chains got one in that step, and the content that this led to. */
export type Linked = { concept: string; count: number; content: Content };

const MENTIONS_SHOWN = 2;
const WORDS_SHOWN = 4;

export function Offers({ current, onLinked }: { current: Located; onLinked(linked: Linked): void }) {
  const t = useT();
  const say = useGeneralT();
  const { taxonomy, wordings, take, show } = useBoard();
  const { offers, isWaiting } = useOffers(current);
  const [finding, setFinding] = useState(false);
  const place = placeOf(current);
  const label = labelFor(wordingsOf(wordings, current));

  function give(step: Step, count = 1) {
    const content = take(step);
    const given = content && locate(content, place);
    if (!given) return;
    if (given.chain.concept) onLinked({ concept: given.chain.concept, count, content });
    show(nextWaiting(content, given));
  }
  function choose(id: string) {
    const suggestion = offers.find(({ entry }) => entry.concept.id === id)?.suggestion;
    give(suggestion ? accept(place, id, suggestion.id) : link(place, id));
  }
  const create = (named: string) => give(asOne(newConcept([place], named)));
  // Most events are in one article only, and all those of the first are new.
  const rest = waitingIn(current.article).map((chain) => ({ article: current.article, chain }));
  const ownConcept = (each: Located) => newConcept([placeOf(each)], labelFor(wordingsOf(wordings, each)));
  const createAll =
    rest.length > 1 && !current.chain.concept && (() => give(asOne(rest.flatMap(ownConcept)), rest.length));
  const refuse = ({ suggestion }: Offer) => take(reject(place, suggestion!.id));
  const [best] = offers
    .filter(({ suggestion }) => suggestion)
    .sort((a, b) => (b.suggestion!.score ?? 0) - (a.suggestion!.score ?? 0));
  useKeys({
    ...Object.fromEntries(offers.map(({ entry }, index) => [index + 1, () => choose(entry.concept.id)])),
    N: () => create(label),
    "Shift+N": createAll,
    C: () => setFinding(true),
    A: best && (() => choose(best.entry.concept.id)),
    X: best && (() => refuse(best)),
  });
  return (
    <section className={`${common.pane} ${styles.offers}`} aria-labelledby="offers-title" aria-busy={isWaiting}>
      <div className="row">
        <h2 id="offers-title" className="grow">
          {t("offers")}
        </h2>
        <Button small keycap="C" onClick={() => setFinding(true)}>
          {t("find")}
        </Button>
      </div>
      <button
        type="button"
        className={`${styles.offer} ${styles.fresh}`}
        aria-keyshortcuts="N"
        onClick={() => create(label)}
      >
        <Key decorative>N</Key>
        <span>
          <strong>{t("new")}</strong> <span className="muted serif">{label}</span>
        </span>
      </button>
      {taxonomy.size === 0 && <p className="muted">{t("noConcepts")}</p>}
      {isWaiting && <p className="loading">{say("loading")}</p>}
      <ol>
        {offers.map((offer, index) => (
          <li
            key={index}
            data-suggested={Boolean(offer.suggestion)}
            data-likely={(offer.suggestion?.score ?? 0) >= 0.5}
          >
            <button
              type="button"
              className={styles.offer}
              aria-keyshortcuts={String(index + 1)}
              onClick={() => choose(offer.entry.concept.id)}
            >
              <Key decorative>{index + 1}</Key>
              <Candidate offer={offer} current={current} />
            </button>
            {offer.suggestion && (
              <Button small variant="quiet" keycap={offer === best ? "X" : undefined} onClick={() => refuse(offer)}>
                {t("reject")} <span className="visually-hidden">{offer.entry.label}</span>
              </Button>
            )}
          </li>
        ))}
      </ol>
      {createAll && (
        <Button
          small
          className={styles.createAll}
          keycap={capOf("Shift+N")}
          aria-keyshortcuts="Shift+N"
          onClick={createAll}
        >
          {t("createAll", { count: rest.length })}
        </Button>
      )}
      {finding && (
        <ConceptPicker
          title={t("find")}
          except={current.chain.concept}
          onPick={choose}
          onCreate={create}
          onClose={() => setFinding(false)}
        />
      )}
    </section>
  );
}

function Candidate({ offer: { entry, shared, suggestion }, current }: { offer: Offer; current: Located }) {
  const t = useT();
  const { percent } = useFormat();
  const { content, wordings } = useBoard();
  const chains = chainsOf(content, entry.concept.id);
  const more = chains.length - MENTIONS_SHOWN;
  const words = [...new Set(shared)].slice(0, WORDS_SHOWN).join(", ");
  const why = suggestion ? reasonsOf(suggestion) : [words && reasonInWords({ kind: "wording", text: words })];
  return (
    <span className={styles.candidate}>
      <strong>{entry.label}</strong>
      {chains.slice(0, MENTIONS_SHOWN).map((each) => {
        const [first] = wordingsOf(wordings, each);
        return (
          <span key={each.article.number}>
            {first && <Mention wording={first} before={3} />} <Origin article={each.article} />
          </span>
        );
      })}
      <small className={styles.why}>
        {suggestion && <b>{`${t("suggested")} ${suggestion.score === null ? "" : percent(suggestion.score)} `}</b>}
        {[...why, more > 0 && t("inArticles", { count: chains.length })].filter(Boolean).join(" · ")}
      </small>
      {chains.some(({ article }) => article === current.article) && (
        <small className={styles.caution}>{t("sameArticle")}</small>
      )}
    </span>
  );
}
