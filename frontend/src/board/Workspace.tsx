import { useEffect, useState, useSyncExternalStore } from "react";
import { useSearchParams } from "react-router";

import { queryClient } from "../api/queries";
import { SavingStatus } from "../saving/SavingStatus";
import { projectPath } from "../shell/project";
import { toastError } from "../ui/toasts";
import { type Desk, DeskContext } from "./context";
import { GridView } from "./GridView";
import { Header, type View } from "./Header";
import { LinkView } from "./LinkView";
import type { Opened } from "./opening";
import { entryTo, isWaiting, locate, type Located, nextWaiting, placeOf, taxonomyOf } from "./reading";
import { refetchSuggestions, suggestionsQuery } from "./server";
import type { Content, Place, Step } from "./state";
import common from "./styles/common.module.css";
import { TaxonomyView } from "./TaxonomyView";
import { useWordings } from "./useWordings";

/** In the article that the address names or else where one stopped, if work waits there. */
function startingPlace(content: Content, document: string | null, stopped: string | null): Place | null {
  const asked = entryTo(content.articles.find(({ number }) => String(number) === document));
  const last = locate(content, JSON.parse(stopped ?? "null"));
  const start = asked ?? (last && isWaiting(last.article, last.chain) ? last : nextWaiting(content, last));
  return start ? placeOf(start) : null;
}

export function Workspace({ address, name, outbox }: Opened) {
  const saving = useSyncExternalStore(outbox.subscribe, outbox.snapshot);
  const { state: board, unsent } = saving;
  const { content, editable, outdated, version } = board;
  const [search] = useSearchParams();
  const stored = `samenloop.place ${name}`;
  const [place, setPlace] = useState(() =>
    startingPlace(content, search.get("document"), localStorage.getItem(stored)),
  );
  const [view, setView] = useState<View>("link");
  const [concept, setConcept] = useState<string | null>(null);
  const current = locate(content, place) ?? nextWaiting(content, undefined);
  const taxonomy = taxonomyOf(content.concepts);
  const { wordings, error } = useWordings(address, content.articles, current?.article);

  // Alongside the article's words, not after them.
  const opened = editable ? current?.article.number : undefined;
  useEffect(() => {
    if (opened !== undefined) void queryClient.prefetchQuery(suggestionsQuery(address, opened));
  }, [address, opened]);
  useEffect(() => localStorage.setItem(stored, JSON.stringify(place)), [stored, place]);
  useEffect(() => {
    if (unsent > 0) return;
    if (outdated) outbox.refresh();
    refetchSuggestions();
  }, [unsent, outdated, outbox, version]);
  useEffect(() => {
    // Chains may have been mended in the editor, in another tab.
    const refresh = () => document.hidden || outbox.refresh();
    document.addEventListener("visibilitychange", refresh);
    return () => document.removeEventListener("visibilitychange", refresh);
  }, [outbox]);

  function take(step: Step) {
    try {
      outbox.take(step);
      return outbox.snapshot().state.content;
    } catch (refusal) {
      toastError(refusal);
    }
  }

  function revert(type: "undo" | "redo") {
    const change = board[type].at(-1);
    if (change && take({ type, of: change.name }) && change.place) setPlace(change.place);
  }

  const desk: Desk = {
    address,
    content,
    taxonomy,
    wordings,
    editable,
    take,
    show(chain: Located | undefined) {
      setPlace(chain ? placeOf(chain) : null);
      setView("link");
    },
    showConcept(id: string) {
      setConcept(id);
      setView("taxonomy");
    },
    editorPath({ article, chain }: Located) {
      const query = new URLSearchParams({ event: chain.events[0]!, annotator: board.annotator });
      return `${projectPath(address.project, "documents", article.number)}?${query}`;
    },
  };
  return (
    <DeskContext value={desk}>
      <div className={common.workspace}>
        <Header
          board={board}
          view={view}
          onView={(next) => {
            if (view === "link" && current?.chain.concept) setConcept(current.chain.concept);
            setView(next);
          }}
          onRevert={revert}
        >
          <SavingStatus saving={saving} />
        </Header>
        {view === "link" && <LinkView current={current} error={error} />}
        {view === "taxonomy" && <TaxonomyView selected={concept} onSelect={setConcept} />}
        {view === "grid" && <GridView />}
      </div>
    </DeskContext>
  );
}
