import { type KeyboardEvent, useId, useMemo, useState } from "react";

import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { useBoard } from "./context";
import { Mention } from "./Mention";
import { useT } from "./messages";
import { chainsOf, type Entry, linkedIn } from "./reading";
import styles from "./styles/concepts.module.css";
import { plain, wordingsOf } from "./wording";

const SHOWN = 7;

type Props = {
  title: string;
  except?: string | null;
  onPick(id: string): void;
  /** Offers what was typed as the label of a new concept. */
  onCreate?(label: string): void;
  /** An option that comes first for as long as nothing is typed. */
  none?: { label: string; run(): void };
  onClose(): void;
};

type Option = { label: string; entry?: Entry; run(): void };

export function ConceptPicker({ title, except, onPick, onCreate, none, onClose }: Props) {
  const t = useT();
  const id = useId();
  const { content, taxonomy, wordings } = useBoard();
  const [typed, setTyped] = useState("");
  const [active, setActive] = useState(0);
  const searchable = useMemo(() => {
    const mentions = new Map<string, string>();
    for (const [concept, chain] of content.articles.flatMap((article) => [...linkedIn(article)])) {
      mentions.set(
        concept,
        [mentions.get(concept), ...wordingsOf(wordings, chain).map((event) => event.searchable)].join(" "),
      );
    }
    return [...taxonomy.values()].map((entry) => {
      const all = `${plain(`${entry.label} ${entry.concept.description ?? ""}`)} ${mentions.get(entry.concept.id) ?? ""}`;
      return { entry, label: plain(entry.label), all };
    });
  }, [content, taxonomy, wordings]);

  const words = plain(typed).split(" ");
  const matching = (field: "label" | "all") =>
    searchable.filter((each) => words.every((word) => each[field].includes(word)));
  // Of the labels that have the words, the shortest is most nearly what was typed.
  const byLabel = matching("label").sort((one, other) => (typed ? one.label.length - other.label.length : 0));
  const options: Option[] = [...new Set([...byLabel, ...matching("all")])]
    .filter(({ entry }) => entry.concept.id !== except)
    .slice(0, SHOWN)
    .map(({ entry }) => ({ label: entry.label, entry, run: () => onPick(entry.concept.id) }));
  const label = typed.trim();
  if (none && !label) options.unshift(none);
  if (onCreate && label) options.push({ label: t("create", { label }), run: () => onCreate(label) });

  function pick(option: Option | undefined) {
    if (!option) return;
    onClose();
    option.run();
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter") pick(options[active]);
    else if (step && options.length) setActive((active + step + options.length) % options.length);
    else return;
    event.preventDefault();
  }
  return (
    <Dialog title={title} onClose={onClose} wide>
      <TextField
        label={t("pickerField")}
        role="combobox"
        autoComplete="off"
        aria-expanded={options.length > 0}
        aria-controls={id}
        aria-activedescendant={options[active] && `${id}-${active}`}
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div className={styles.options}>
        <ul id={id} role="listbox" aria-label={t("concepts")} hidden={options.length === 0}>
          {options.map((option, index) => {
            const chains = option.entry ? chainsOf(content, option.entry.concept.id) : [];
            const [first] = chains[0] ? wordingsOf(wordings, chains[0]) : [];
            return (
              <li
                key={index}
                id={`${id}-${index}`}
                role="option"
                aria-selected={index === active}
                onClick={() => pick(option)}
              >
                <span>
                  <strong>{option.label}</strong>{" "}
                  {option.entry && <small>{t("inArticles", { count: chains.length })}</small>}
                </span>
                {first && <Mention wording={first} before={5} />}
              </li>
            );
          })}
        </ul>
        {options.length === 0 && <p className="muted">{t("noMatch")}</p>}
      </div>
    </Dialog>
  );
}
