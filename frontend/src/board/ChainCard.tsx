import { Fragment, useState } from "react";
import { Link, useNavigate } from "react-router";

import { usePropertyName } from "../i18n/properties";
import { Button } from "../ui/Button";
import { Key } from "../ui/Key";
import { Origin } from "../ui/Origin";
import { useKeys } from "../ui/useKeys";
import { useBoard } from "./context";
import { Mention } from "./Mention";
import { useT } from "./messages";
import type { Linked } from "./Offers";
import { chainsOf, type Located, nextWaiting, placeOf } from "./reading";
import { RenameDialog } from "./RenameDialog";
import { link } from "./steps";
import styles from "./styles/chain.module.css";
import common from "./styles/common.module.css";
import { actionText, type Wording, wordingsOf } from "./wording";

const ROLES = ["time", "location", "human", "nonhuman", null] as const;

type Props = { current: Located; linked: Linked | null; onMove(direction: 1 | -1): void };

export function ChainCard({ current, linked, onMove }: Props) {
  const t = useT();
  const nameOf = usePropertyName();
  const navigate = useNavigate();
  const { content, taxonomy, wordings, editable, take, show, editorPath } = useBoard();
  const { article, chain } = current;
  const [renaming, setRenaming] = useState(false);
  const events = wordingsOf(wordings, current);
  const own = taxonomy.get(chain.concept ?? "");
  // Focus moves on at once, so the concept that was just given can still be renamed from here.
  const given = !own && content === linked?.content ? linked : undefined;
  const latest = given?.count === 1 ? taxonomy.get(given.concept) : undefined;
  const named = editable ? (own ?? latest) : undefined;

  const skip = () => show(nextWaiting(content, current) ?? (own ? undefined : current));
  const unlink = () => take(link(placeOf(current), null));
  useKeys({
    S: skip,
    U: editable && own && unlink,
    R: named && (() => setRenaming(true)),
    E: () => navigate(editorPath(current)),
  });
  const rename = named && (
    <Button small keycap="R" onClick={() => setRenaming(true)}>
      {t("rename")}
    </Button>
  );
  return (
    <section className={common.pane} aria-labelledby="chain-title" tabIndex={0}>
      <div>
        <h2 id="chain-title">{article.title}</h2>
        <Origin article={article} />
      </div>
      <div className={styles.card} aria-live="polite">
        <p className="row">
          <span className="eyebrow grow">
            {t("chainOf", { index: article.chains.indexOf(chain) + 1, count: article.chains.length })}
          </span>
          {events[0]?.prominence && <span className="badge">{nameOf(events[0].prominence)}</span>}
        </p>
        {events[0]?.previous && (
          <p className={styles.previous} lang="nl">
            {events[0].previous}
          </p>
        )}
        {events[0] && (
          <blockquote>
            <Mention wording={events[0]} />
          </blockquote>
        )}
        <Arguments events={events} />
        {events.length > 1 && (
          <ul className={styles.coreferents} aria-label={t("mentions")}>
            {events.slice(1).map((event) => (
              <li key={event.id} title={event.extent}>
                <Mention wording={event} before={3} />
              </li>
            ))}
          </ul>
        )}
        {own && (
          <p className={`row ${styles.given}`}>
            <span className="grow">
              <span className="eyebrow">{t("linkedTo")}</span> <strong>{own.label}</strong>
            </span>
            {rename}
            {editable && (
              <Button small keycap="U" onClick={unlink}>
                {t("unlink")}
              </Button>
            )}
          </p>
        )}
      </div>
      <div className={common.actions}>
        <Button small keycap="←" aria-keyshortcuts="ArrowLeft" onClick={() => onMove(-1)}>
          {t("previous")}
        </Button>
        <Button small keycap="→" aria-keyshortcuts="ArrowRight" onClick={() => onMove(1)}>
          {t("next")}
        </Button>
        <Button small keycap="S" onClick={skip}>
          {t("skip")}
        </Button>
        <Link className="button small quiet" to={editorPath(current)} aria-keyshortcuts="E">
          {t("inEditor")} <Key decorative>E</Key>
        </Link>
      </div>
      <ul className={styles.chips} aria-label={t("chainsHere")}>
        {article.chains.map((each) => {
          const [first] = wordingsOf(wordings, { article, chain: each });
          return (
            <li key={each.events[0]}>
              <Button
                small
                tabIndex={-1}
                aria-pressed={each === chain}
                data-linked={each.concept !== null}
                title={taxonomy.get(each.concept ?? "")?.label}
                onClick={() => show({ article, chain: each })}
              >
                {each.concept && (
                  <span role="img" aria-label={t("hasConcept")}>
                    ✓
                  </span>
                )}
                <span>{first ? actionText(first) : "…"}</span>
              </Button>
            </li>
          );
        })}
      </ul>
      <p className={`row ${styles.latest}`}>
        <small className="grow" role="status">
          {latest &&
            t(chainsOf(content, latest.concept.id).length > 1 ? "justLinked" : "justMade", { label: latest.label })}
          {given && given.count > 1 && t("justMadeMany", { count: given.count })}
        </small>
        {latest && rename}
      </p>
      {renaming && named && <RenameDialog concept={named.concept} onClose={() => setRenaming(false)} />}
    </section>
  );
}

function Arguments({ events }: { events: Wording[] }) {
  const t = useT();
  const all = events.flatMap((event) => event.arguments);
  if (all.length === 0) return null;
  return (
    <dl className={styles.arguments}>
      {ROLES.map((role) => {
        const texts = new Set(all.filter((each) => each.role === role).map(({ text }) => text));
        return (
          texts.size > 0 && (
            <Fragment key={role}>
              <dt>{t(role ?? "other")}</dt>
              <dd lang="nl">{[...texts].join(" · ")}</dd>
            </Fragment>
          )
        );
      })}
    </dl>
  );
}
