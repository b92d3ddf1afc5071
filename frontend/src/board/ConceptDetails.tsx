import { useState } from "react";

import { Button } from "../ui/Button";
import { Checkbox } from "../ui/fields";
import { capOf } from "../ui/keys";
import { Origin } from "../ui/Origin";
import { toast } from "../ui/toasts";
import { useKeys } from "../ui/useKeys";
import { ConceptPicker } from "./ConceptPicker";
import { useBoard } from "./context";
import { Mention } from "./Mention";
import { useT } from "./messages";
import { pageAt, Pages } from "./Pages";
import { chainsOf, type Entry, placeOf } from "./reading";
import { RenameDialog } from "./RenameDialog";
import { asOne, newConcept } from "./steps";
import common from "./styles/common.module.css";
import styles from "./styles/concepts.module.css";
import { labelFor, wordingsOf } from "./wording";

const PAGE_SIZE = 30;

/** `neighbour` is selected once this concept is deleted. */
type Props = { entry: Entry; neighbour: Entry | undefined; onSelect(id: string): void };

export function ConceptDetails({ entry: { concept, label }, neighbour, onSelect }: Props) {
  const t = useT();
  const { content, taxonomy, wordings, editable, take, show } = useBoard();
  const [asking, setAsking] = useState<"rename" | "nest" | "merge" | null>(null);
  const [ticked, setTicked] = useState<number[]>([]);
  const [first, setFirst] = useState(0);
  const { id } = concept;
  const chains = chainsOf(content, id);
  const page = pageAt(chains, first, PAGE_SIZE);
  const parent = taxonomy.get(concept.parent ?? "");
  const leaving = chains.filter(({ article }) => ticked.includes(article.number));
  const onClose = () => setAsking(null);
  const nest = (whole: string | null) => take({ type: "update_concept", id, parent: whole });

  function split() {
    const named = labelFor(wordingsOf(wordings, leaving[0]!)) || label;
    const after = take(asOne(newConcept(leaving.map(placeOf), named, concept.parent)));
    if (after) onSelect(after.concepts.at(-1)!.id);
  }
  function remove() {
    if (!take({ type: "delete_concept", id })) return;
    toast(t("deleted", { label }));
    if (neighbour) onSelect(neighbour.concept.id);
  }
  const commands = [
    { name: "rename", key: "R", run: () => setAsking("rename") },
    { name: "nest", key: "P", run: () => setAsking("nest") },
    { name: "merge", key: "M", run: () => setAsking("merge") },
    { name: "split", key: "S", run: leaving.length > 0 ? split : undefined },
    { name: "delete", key: "Delete", run: remove },
  ] as const;
  useKeys(editable ? Object.fromEntries(commands.map(({ key, run }) => [key, run])) : {});

  return (
    <section className={`${common.pane} ${styles.details}`} aria-labelledby="concept-title">
      <div>
        <h2 id="concept-title">{label}</h2>
        {parent && <p className="muted">{t("partOf", { label: parent.label })}</p>}
        {concept.description && <p>{concept.description}</p>}
      </div>
      {editable && (
        <div className={common.actions}>
          {commands.map(({ name, key, run }) => (
            <Button key={name} small keycap={capOf(key)} aria-keyshortcuts={key} disabled={!run} onClick={run}>
              {t(name)}
            </Button>
          ))}
        </div>
      )}
      {chains.length === 0 && <p className="muted">{t("unused")}</p>}
      {editable && chains.length > 1 && <small>{t("splitHint")}</small>}
      <ul aria-label={t("mentions")}>
        {page.items.map((each) => {
          const { number, title } = each.article;
          const heading = (
            <>
              <strong>{title}</strong> <Origin article={each.article} />
            </>
          );
          return (
            <li key={number}>
              <div className="row">
                <div className="grow">
                  {editable && chains.length > 1 ? (
                    <Checkbox
                      label={heading}
                      checked={ticked.includes(number)}
                      onChange={({ target }) =>
                        setTicked(target.checked ? [...ticked, number] : ticked.filter((other) => other !== number))
                      }
                    />
                  ) : (
                    heading
                  )}
                </div>
                <Button small variant="quiet" onClick={() => show(each)}>
                  {t("toChain")}
                </Button>
              </div>
              {wordingsOf(wordings, each).map((event) => (
                <p key={event.id}>
                  <Mention wording={event} />
                </p>
              ))}
            </li>
          );
        })}
      </ul>
      <Pages label={t("articles")} page={page} onTurn={setFirst} />
      {asking === "rename" && <RenameDialog concept={concept} onClose={onClose} />}
      {asking === "nest" && (
        <ConceptPicker
          title={t("nestTitle", { label })}
          except={id}
          none={parent && { label: t("topLevel"), run: () => nest(null) }}
          onPick={nest}
          onClose={onClose}
        />
      )}
      {asking === "merge" && (
        <ConceptPicker
          title={t("mergeTitle", { label })}
          except={id}
          onPick={(target) => take({ type: "merge_concepts", source: id, target }) && onSelect(target)}
          onClose={onClose}
        />
      )}
    </section>
  );
}
