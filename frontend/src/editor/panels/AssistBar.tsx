import type { Item } from "../../annotation/chains";
import { byId } from "../../annotation/items";
import { unsetFields } from "../../annotation/marking";
import type { RecordStep } from "../../annotation/steps";
import { useFormat } from "../../i18n/format";
import { useLanguage } from "../../i18n/language";
import { EncoderBanner } from "../../shell/EncoderBanner";
import { useEditing } from "../context";
import { nameOfRole, namesOfValues, quoteOf } from "../describing";
import { KEYS } from "../desk/commands";
import type { Desk } from "../desk/desk";
import type { Offer } from "../desk/offers";
import { t, useT } from "../messages";
import { KeyButton } from "./KeyButton";
import styles from "./panels.module.css";

const MOST_LOCATED = 3;

/** Under the text: the hint and the suggestion that a key would act on, and what the last key did. */
export function AssistBar({ remark }: { remark: { text: string; refusal?: boolean } | null }) {
  const say = useT();
  const language = useLanguage();
  const { percent } = useFormat();
  const { desk, opened } = useEditing();
  const { offer, offers, hint, hints, editable } = desk;
  return (
    <div className={styles.assist}>
      {editable && !opened.about.blind && <EncoderBanner />}
      {hint && (
        <section className={styles.hint} aria-label={say("hint")}>
          <p>{hint.message[language]}</p>
          <div className={styles.buttons} hidden={!editable}>
            {hint.fix_label && <KeyButton keyName={KEYS.fix}>{hint.fix_label[language]}</KeyButton>}
            <KeyButton keyName={KEYS.dismiss} variant="quiet">
              {say("dismiss")}
            </KeyButton>
          </div>
        </section>
      )}
      {offer && (
        <section className={styles.offer} aria-label={say("suggestion")}>
          <div>
            <p>
              <strong>{say(`offer.${offer.layer}`)}</strong> <span className="serif">{summaryOf(desk, offer)}</span>
            </p>
            <small>
              {[offer.score !== null && say("score", { score: percent(offer.score) }), ...reasonsOf(offer)]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </div>
          <div className={styles.buttons}>
            <KeyButton keyName={KEYS.accept} variant="primary">
              {say("accept")}
            </KeyButton>
            <KeyButton keyName={KEYS.reject}>{say("reject")}</KeyButton>
          </div>
        </section>
      )}
      <div className={styles.statusLine}>
        {!remark && <small className={styles.tally}>{tallyOf(desk)}</small>}
        <p role="status" className={remark?.refusal ? styles.refusal : undefined}>
          {remark?.text}
        </p>
        {editable && desk.assistance.refreshing && offers.length === 0 && !remark && (
          <small className={styles.reading}>{say("reading")}</small>
        )}
        {hints.length > 0 && (
          <KeyButton keyName={KEYS.nextHint} variant="quiet" className={styles.hints}>
            {say("hints", { count: hints.length })}
          </KeyButton>
        )}
        {offers.length > 0 && (
          <>
            <KeyButton keyName={KEYS.nextSuggestion} variant="quiet" className={styles.offers}>
              {say("suggestions", { count: offers.length })}
            </KeyButton>
            <KeyButton keyName={KEYS.acceptInView} variant="quiet" className={styles.offers}>
              {say("acceptInView")}
            </KeyButton>
          </>
        )}
      </div>
    </div>
  );
}

/** That a link's own member was the context tells nobody anything. */
function reasonsOf({ reasons, layer, events, mentions }: Offer): string[] {
  return reasons
    .filter(({ kind, item }) => kind !== "context" || ![...events, ...mentions].includes(item ?? ""))
    .map(({ kind, text }) =>
      t(kind === "context" && layer === "entity_coreference" ? "reason.entityContext" : `reason.${kind}`, { text }),
    );
}

function tallyOf({ view, chains, state: { record } }: Desk): string {
  const count = record.events.length;
  if (view.pass === 1) return t("tally.events", { count });
  if (view.pass === 2)
    return t("tally.complete", {
      count,
      complete: record.events.filter((event) => unsetFields(event).length === 0).length,
    });
  if (view.pass === 3) return t("tally.arguments", { count: record.events.flatMap((event) => event.arguments).length });
  return t(view.layer === "complex_events" ? "tally.complex" : "tally.chains", { count: chains.numbered.length });
}

function summaryOf({ text, record }: Desk, { steps, layer }: Offer): string {
  const [events, mentions] = [byId(record.events), byId(record.mentions)];
  const items: ReadonlyMap<string, Item> = layer === "entity_coreference" || layer === "arguments" ? mentions : events;
  const quoted = (id: string) => `‘${quoteOf(text, items.get(id)!, 40)}’`;
  const startOf = (id: string) => items.get(id)!.span[0];
  const located = (id: string) => `${quoted(id)} (${t("shortSentence", { number: text.sentenceNumber(startOf(id)) })})`;
  const inWords = (step: RecordStep): string => {
    switch (step.type) {
      case "add_event":
        return `‘${text.quote([step.span], 48)}’`;
      case "update_event":
        return [step.action && `‘${text.quote(step.action)}’`, ...namesOfValues(step)].filter(Boolean).join(", ");
      case "add_mention":
        return `‘${text.quote([step.span])}’: ${nameOfRole(step)}`;
      case "attach_argument":
        return `${quoted(step.mention)}: ${nameOfRole(mentions.get(step.mention)!)}`;
      case "join":
        if (layer === "complex_events" && step.members.length > MOST_LOCATED) {
          const words = [...new Set(step.members.map((id) => quoted(id)))].join(", ");
          return `${t("tally.events", { count: step.members.length })}: ${words}`;
        }
        return step.members
          .toSorted((one, other) => startOf(one) - startOf(other))
          .map(located)
          .join(layer === "complex_events" ? " + " : " = ");
      case "add_link":
        return `${quoted(step.source)} ${t(step.link === "part_whole" ? "relation.part" : "relation.token").toLowerCase()} ${quoted(step.target)}`;
      default:
        return "";
    }
  };
  return inWords(steps[0]!);
}
