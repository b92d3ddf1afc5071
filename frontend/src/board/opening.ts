import { queryOptions } from "@tanstack/react-query";

import { queryClient, sessionQuery } from "../api/queries";
import { Outbox } from "../saving/outbox";
import { toast } from "../ui/toasts";
import { t } from "./messages";
import { type Address, askForSuggestions, loadBoard, refetchSuggestions, sendEdit } from "./server";
import { applyEdit, type Board, type Step } from "./state";

/** `name` tells this board from all others in the browser's storage. */
export type Opened = { address: Address; name: string; outbox: Outbox<Board, Step> };

/** The board is drawn first. The model reads the whole cluster, and on a laptop that takes a core from the page. */
const REFRESH_AFTER_MS = 400;

export function openingQuery(address: Address) {
  return queryOptions({
    queryKey: ["board", address],
    queryFn: () => open(address),
    staleTime: Infinity,
    gcTime: 10_000,
  });
}

async function open(asked: Address): Promise<Opened> {
  const [board, { user }] = await Promise.all([loadBoard(asked), queryClient.ensureQueryData(sessionQuery)]);
  // Named in every call, so that the steps cannot end up with someone else who signs in on this browser.
  const address = { ...asked, annotator: board.annotator };
  const name = `board ${JSON.stringify(Object.values(address))}`;
  const outbox = new Outbox<Board, Step>(
    user!,
    {
      address: name,
      load: () => loadBoard(address),
      send: (edit) => sendEdit(address, edit),
      apply: applyEdit,
      onRefused: (_step, reason) => toast(t("refused", { reason }), { tone: "error" }),
    },
    board,
  );
  // The board does without them if this fails.
  if (board.editable && board.content.concepts.length > 0)
    setTimeout(() => askForSuggestions(address).then(refetchSuggestions, () => {}), REFRESH_AFTER_MS);
  return { address, name, outbox };
}

/** Unsent steps still go out. The next visit loads afresh, since the editor may change chains meanwhile. */
export function close(opened: Opened) {
  queryClient.removeQueries({ queryKey: ["board"], predicate: ({ state }) => state.data === opened });
  const closeIfSent = () => opened.outbox.snapshot().unsent === 0 && opened.outbox.close();
  opened.outbox.subscribe(closeIfSent);
  closeIfSent();
}
