import type { CSSProperties } from "react";

import { t as agreementWords } from "../agreement/messages";
import { nameOfValue, quoted } from "../agreement/values";
import { equal } from "../annotation/items";
import type { Span } from "../annotation/record";
import type { Text } from "../annotation/text";
import type { Schemas } from "../api/client";
import { chainTone, type Mark } from "../editor/article/marks";
import { useLayerName } from "../i18n/layers";
import { Button } from "../ui/Button";
import { Key } from "../ui/Key";
import { Marked } from "../ui/Marked";
import styles from "./adjudication.module.css";
import { t, useT } from "./messages";
import type { Dispute } from "./queries";

type Reading = Schemas["Reading"];

export const OTHER_KEYS = { both: "B", neither: "N", keep: "K" } as const;
const MOST_QUOTES = 5;
const LONGEST_QUOTE = 220;

/** Each choice in its own colour and with its number, and what the question is about in a box. */
export function marksOf({ kind, subject, within, choices }: Dispute): Mark[] {
  const isAboutEdges = kind === "extent" || kind === "action" || kind === "mention";
  const marks: Mark[] = within ? [{ shape: "wash", span: within, tone: "var(--ink-muted)" }] : [];
  for (const span of isAboutEdges ? [] : spansOf(subject))
    marks.push({ shape: "box", span, tone: "var(--hue-6)", strong: true, label: "?" });
  for (const [place, { reading }] of choices.entries()) {
    const look = { tone: chainTone(place + 1), strong: true };
    for (const span of spansOf(reading).filter((each) => isAboutEdges || !equal([each], subject.words))) {
      marks.push({ shape: "box", span, label: `${place + 1}`, ...look });
      if (isAboutEdges) marks.push({ shape: "line", span, ...look });
    }
  }
  return marks;
}

function spansOf({ words = [], related = [] }: Reading): Span[] {
  return [...words, ...related.flat()];
}

function describe({ kind, layer }: Dispute, { words = [], related = [], value, nothing }: Reading, text: Text): string {
  if (nothing) return t(`no.${kind}`);
  const own = words.length > 0 ? quoted([text.quote(words, LONGEST_QUOTE)]) : "";
  const quotes = quoted([...new Set(related.map((each) => text.quote(each)))].slice(0, MOST_QUOTES));
  switch (kind) {
    case "value":
      return nameOfValue(layer, value!);
    case "role":
      return nameOfValue("role", value!);
    case "argument":
      return t("argumentOf", { quotes });
    case "group":
      return t("with", { quotes });
    case "link":
      return `${own} · ${agreementWords(`link.${value as "part_whole" | "type_token"}`, { quotes })}`;
    case "concept":
    case "concept_parent":
      return value ?? "";
    default:
      return value ? `${own} ${t("isEvent")}` : own;
  }
}

type Props = { dispute: Dispute; text: Text; onAnswer: (choice: string) => void };

export function Question({ dispute, text, onAnswer }: Props) {
  const say = useT();
  const layerName = useLayerName();
  const { kind, layer, subject, choices, others, ruling, changed } = dispute;
  const about = [subject.words ?? [], ...(subject.related ?? [])]
    .slice(0, MOST_QUOTES)
    .map((words) => text.quote(words));
  return (
    <div className="stack">
      <div aria-live="polite">
        <p className="eyebrow">
          {layerName(layer)} {changed && <span className="badge warning">{say("changed")}</span>}
        </p>
        <h2>{say(`ask.${kind}`)}</h2>
        <p className={styles.subject}>{layer === "concepts" ? subject.value : quoted(about)}</p>
      </div>
      <div className={styles.choices}>
        {choices.map(({ id, holders, reading }, place) => (
          <button
            key={id}
            type="button"
            style={{ "--tone": chainTone(place + 1) } as CSSProperties}
            aria-pressed={ruling === id}
            aria-keyshortcuts={`${place + 1}`}
            onClick={() => onAnswer(id)}
          >
            <Key decorative>{place + 1}</Key>
            <small>
              {holders.map(({ name, earlier }) => (earlier ? say("earlier", { name }) : name)).join(" · ")}{" "}
              {ruling === id && <span className="badge good">{say("chosen")}</span>}
            </small>
            <span className="serif">{describe(dispute, reading, text)}</span>
          </button>
        ))}
      </div>
      <div className="row">
        {(["both", "neither", "keep"] as const)
          .filter((other) => other === "keep" || others.includes(other))
          .map((other) => (
            <Button
              key={other}
              small
              variant={ruling === other ? "primary" : undefined}
              aria-pressed={ruling === other}
              keycap={OTHER_KEYS[other]}
              onClick={() => onAnswer(other)}
            >
              {say(other)}
            </Button>
          ))}
      </div>
    </div>
  );
}

/** In the article's place: the concept in question and those proposed for it, each with its mentions. */
export function ConceptsInQuestion({ dispute: { subject, choices } }: { dispute: Dispute }) {
  const shown = [{ mark: "?", tone: "var(--hue-6)", reading: subject }];
  for (const [place, { reading }] of choices.entries()) {
    if (!reading.nothing) shown.push({ mark: `${place + 1}`, tone: chainTone(place + 1), reading });
  }
  return shown.map(({ mark, tone, reading }) => (
    <section key={mark} className={styles.concept} style={{ "--tone": tone } as CSSProperties}>
      <h2 className="row">
        <Key>{mark}</Key> {reading.value}
      </h2>
      {reading.quotations?.map(({ title, passage }, place) => (
        <p key={place}>
          <span className="serif" lang="nl">
            {passage.before}
            <Marked passage={passage} />
            {passage.after}
          </span>{" "}
          <small>{title}</small>
        </p>
      ))}
    </section>
  ));
}
