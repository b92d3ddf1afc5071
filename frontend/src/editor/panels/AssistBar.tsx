import { useFormat } from "../../i18n/format";
import { useLanguage } from "../../i18n/language";
import { reasonsOf } from "../../i18n/reasons";
import { EncoderBanner } from "../../shell/EncoderBanner";
import { useEditing } from "../context";
import { KEYS } from "../desk/commands";
import { useT } from "../messages";
import styles from "./assist.module.css";
import { summaryOf, tallyOf } from "./barWording";
import { KeyButton } from "./KeyButton";

/** Under the text: the hint and the suggestion that a key would act on, and what the last key did. */
export function AssistBar({ remark }: { remark: { text: string; refusal?: boolean } | null }) {
  const t = useT();
  const language = useLanguage();
  const { percent } = useFormat();
  const { desk, opened } = useEditing();
  const { offer, offers, hint, hints, editable } = desk;
  return (
    <div className={styles.assist}>
      {editable && !opened.about.blind && <EncoderBanner />}
      {hint && (
        <section className={styles.hint} aria-label={t("hint")}>
          <p>{hint.message[language]}</p>
          <div className={styles.buttons} hidden={!editable}>
            {hint.fix_label && <KeyButton keyName={KEYS.fix}>{hint.fix_label[language]}</KeyButton>}
            <KeyButton keyName={KEYS.dismiss} variant="quiet">
              {t("dismiss")}
            </KeyButton>
          </div>
        </section>
      )}
      {offer && (
        <section className={styles.offer} aria-label={t("suggestion")}>
          <div>
            <p>
              <strong>{t(`offer.${offer.layer}`)}</strong> <span className="serif">{summaryOf(desk, offer)}</span>
            </p>
            <small>
              {[offer.score !== null && t("score", { score: percent(offer.score) }), ...reasonsOf(offer)]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </div>
          <div className={styles.buttons}>
            <KeyButton keyName={KEYS.accept} variant="primary">
              {t("accept")}
            </KeyButton>
            <KeyButton keyName={KEYS.reject}>{t("reject")}</KeyButton>
          </div>
        </section>
      )}
      <div className={styles.statusLine}>
        {!remark && <small className={styles.tally}>{tallyOf(desk)}</small>}
        <p role="status" className={remark?.refusal ? styles.refusal : undefined}>
          {remark?.text}
        </p>
        {editable && desk.assistance.refreshing && offers.length === 0 && !remark && (
          <small className={styles.reading}>{t("reading")}</small>
        )}
        {editable && opened.about.blind && !remark && <small className={styles.reading}>{t("blind")}</small>}
        {hints.length > 0 && (
          <KeyButton keyName={KEYS.nextHint} variant="quiet" className={styles.hints}>
            {t("hints", { count: hints.length })}
          </KeyButton>
        )}
        {offers.length > 0 && (
          <>
            <KeyButton keyName={KEYS.nextSuggestion} variant="quiet" className={styles.offers}>
              {t("suggestions", { count: offers.length })}
            </KeyButton>
            <KeyButton keyName={KEYS.acceptInView} variant="quiet" className={styles.offers}>
              {t("acceptInView")}
            </KeyButton>
          </>
        )}
      </div>
    </div>
  );
}
