import { type DragEvent, useState } from "react";

import { freshId } from "../saving/ids";
import { Button } from "../ui/Button";
import { Empty } from "../ui/notices";
import { useKeys } from "../ui/useKeys";
import { ConceptDetails } from "./ConceptDetails";
import { ConceptPicker } from "./ConceptPicker";
import { useBoard } from "./context";
import { useT } from "./messages";
import { pageAt, Pages } from "./Pages";
import { chainsOf } from "./reading";
import { RenameDialog } from "./RenameDialog";
import type { Concept } from "./state";
import common from "./styles/common.module.css";
import styles from "./styles/concepts.module.css";

const PAGE_SIZE = 100;
const DRAGGED = "application/x-samenloop-concept";

const focus = (element: HTMLElement | null) => element?.focus();

export function TaxonomyView({ selected, onSelect }: { selected: string | null; onSelect(id: string): void }) {
  const t = useT();
  const { content, taxonomy, editable, take } = useBoard();
  const [finding, setFinding] = useState(false);
  const [fresh, setFresh] = useState<Concept | null>(null);
  const entries = [...taxonomy.values()];
  const entry = taxonomy.get(selected ?? "") ?? entries[0];
  const index = entries.indexOf(entry!);
  const page = pageAt(entries, index, PAGE_SIZE);

  const selectAt = (at: number) => entries[at] && onSelect(entries[at].concept.id);
  const add = () => setFresh({ id: freshId("c"), label: null, description: null, parent: null });
  useKeys({
    ArrowUp: () => selectAt(index - 1),
    ArrowDown: () => selectAt(index + 1),
    Home: () => selectAt(0),
    End: () => selectAt(entries.length - 1),
    C: () => setFinding(true),
    N: editable && add,
  });

  function nestDropped(event: DragEvent, parent: string) {
    event.preventDefault();
    const id = event.dataTransfer.getData(DRAGGED);
    if (id !== parent && take({ type: "update_concept", id, parent })) onSelect(id);
  }
  return (
    <main className={styles.taxonomy}>
      <section className={`${common.pane} ${styles.tree}`} aria-labelledby="concepts-title">
        <div className={common.actions}>
          <h2 id="concepts-title" className="grow">
            {t("concepts")}
          </h2>
          <Button small keycap="C" onClick={() => setFinding(true)}>
            {t("findConcept")}
          </Button>
          {editable && (
            <Button small keycap="N" onClick={add}>
              {t("new")}
            </Button>
          )}
        </div>
        <ul role="tree" aria-label={t("concepts")} hidden={!entry}>
          {page.items.map((each) => (
            <li
              key={each.concept.id}
              ref={each === entry ? focus : undefined}
              role="treeitem"
              aria-level={each.depth + 1}
              aria-selected={each === entry}
              tabIndex={each === entry ? 0 : -1}
              style={{ marginLeft: `${Math.min(each.depth, 8) * 1.25}rem` }}
              draggable={editable}
              onClick={() => onSelect(each.concept.id)}
              onDragStart={({ dataTransfer }) => dataTransfer.setData(DRAGGED, each.concept.id)}
              onDragOver={(event) => event.dataTransfer.types.includes(DRAGGED) && event.preventDefault()}
              onDrop={(event) => nestDropped(event, each.concept.id)}
            >
              <span className="grow">{each.label}</span>
              <small>{t("inArticles", { count: chainsOf(content, each.concept.id).length })}</small>
            </li>
          ))}
        </ul>
        <Pages label={t("concepts")} page={page} onTurn={selectAt} />
      </section>
      {entry ? (
        <ConceptDetails
          key={entry.concept.id}
          entry={entry}
          neighbour={entries[index + 1] ?? entries[index - 1]}
          onSelect={onSelect}
        />
      ) : (
        <Empty title={t("noConceptsYet")} />
      )}
      {finding && <ConceptPicker title={t("findConcept")} onPick={onSelect} onClose={() => setFinding(false)} />}
      {fresh && (
        <RenameDialog concept={fresh} isNew onSaved={() => onSelect(fresh.id)} onClose={() => setFresh(null)} />
      )}
    </main>
  );
}
