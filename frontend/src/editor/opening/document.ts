/** An open document: its text, its annotation with the outbox that saves it, and its assistant. */

import { queryOptions } from "@tanstack/react-query";

import { applyEdit, type Log, type Logged } from "../../annotation/log";
import { annotationOf, type Span } from "../../annotation/record";
import type { Step } from "../../annotation/steps";
import type { Suggestion } from "../../annotation/suggestions";
import { Text } from "../../annotation/text";
import { answer, api, type Schemas } from "../../api/client";
import { queryClient, sessionQuery } from "../../api/queries";
import { Outbox } from "../../saving/outbox";
import { unsentAddresses } from "../../saving/shelf";
import { projectQuery } from "../../shell/project";
import { toast } from "../../ui/toasts";
import { nameOfStep } from "../describing";
import { t } from "../messages";
import { type Answer, Assistant } from "./assistant";

/** Without an `annotator`, the version is the user's own. */
export type Address = { user: string; project: string; document: number; annotator: string | undefined };

export type OpenDocument = {
  address: Address;
  /** As it was when opened. The annotation as it is now is in the outbox. */
  about: Schemas["OpenAnnotation"];
  text: Text;
  outbox: Outbox<Logged, Step>;
  assistant: Assistant;
};

type Loaded = Awaited<ReturnType<typeof load>>;

const DOCUMENT = "/api/v1/projects/{project}/documents/{document}";
const KEPT_MS = 15 * 60_000;
const SHELF = "document ";

const shelvesInUse = new Set<string>();

/** The outbox keeps an open document up to date, so it is never fetched again. */
export function documentQuery(address: Address, underway?: Promise<Loaded | null>) {
  return queryOptions({
    queryKey: ["open document", address],
    queryFn: () => open(address, underway),
    staleTime: "static",
    gcTime: KEPT_MS,
    structuralSharing: false,
  });
}

queryClient.getQueryCache().subscribe(({ type, query }) => {
  const opened =
    type === "removed" && query.queryKey[0] === "open document" && (query.state.data as OpenDocument | undefined);
  if (opened && opened.outbox.snapshot().unsent === 0) opened.outbox.close();
});

/** Opens the documents in which this person left unsent steps, which sends those. */
export function sendLeftovers(user: string) {
  for (const stored of unsentAddresses(user).filter((address) => address.startsWith(SHELF))) {
    const [project, document, annotator] = JSON.parse(stored.slice(SHELF.length)) as [string, number, string];
    if (!shelvesInUse.has(user + stored))
      void queryClient.prefetchQuery(documentQuery({ user, project, document, annotator }));
  }
}

/** Resolves when all steps are saved, or cannot be for now. */
export function whenSent({ outbox }: OpenDocument): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      if (outbox.snapshot().unsent > 0 && !outbox.snapshot().trouble) return;
      unsubscribe();
      resolve();
    };
    const unsubscribe = outbox.subscribe(check);
    check();
  });
}

/** A page that is just starting asks for its document while it is still asking who is signed in. */
export async function prefetchDocument(place: Omit<Address, "user">) {
  const starting = !queryClient.getQueryData(sessionQuery.queryKey);
  const underway = starting ? load(place).catch(() => null) : undefined;
  const user = (await queryClient.ensureQueryData(sessionQuery).catch(() => null))?.user;
  if (user) await queryClient.prefetchQuery(documentQuery({ ...place, user }, underway));
}

async function open(address: Address, underway?: Promise<Loaded | null>): Promise<OpenDocument> {
  const { user, project, document } = address;
  const path = { project, document };
  const settings = projectQuery(project);
  const [early] = await Promise.all([underway ?? load(address), queryClient.ensureQueryData(settings)]);
  const first = early ?? (await load(address));
  const { about } = first;
  // Named in every call, so that the steps cannot end up with someone else who signs in on this browser.
  const annotator = about.annotator!;
  const params = { path, query: { annotator } };
  const text = new Text(about.text, about.sentences as Span[] | null);
  const known = new Map((about.suggestions as Suggestion[]).map((suggestion) => [suggestion.id, suggestion]));
  const shelf = SHELF + JSON.stringify([project, document, annotator]);
  shelvesInUse.add(user + shelf);
  const outbox = new Outbox<Logged, Step>(
    user,
    {
      address: shelf,
      load: async () => (await load({ ...address, annotator })).state,
      send: (edit) => answer(api.POST(`${DOCUMENT}/edits`, { params, body: edit as Schemas["Edit"] })),
      apply: (state, edit) =>
        applyEdit(state, edit, {
          user,
          length: text.length,
          complexEvents: queryClient.getQueryData(settings.queryKey)?.complex_events ?? true,
          stepsOfSuggestion: (id) => known.get(id)?.steps,
        }),
      onRefused: (step, reason) =>
        toast(t("refused", { step: nameOfStep(step), title: titleOf(about), reason }), { tone: "error" }),
    },
    first.state,
  );
  const calls = {
    assistance: () => answer<unknown>(api.GET(`${DOCUMENT}/assistance`, { params })) as Promise<Answer>,
    suggest: () => api.POST(`${DOCUMENT}/suggest`, { params }),
  };
  return { address, about, text, outbox, assistant: new Assistant(calls, outbox, known) };
}

export function titleOf({ title, id }: { title?: string | null; id?: string | null }): string {
  return title || id || "";
}

/** The two calls can straddle someone's edit, and are then made again. */
async function load({ project, document, annotator }: Omit<Address, "user">) {
  const params = { path: { project, document }, query: { annotator } };
  for (;;) {
    const [about, log] = await Promise.all([
      answer(api.GET(DOCUMENT, { params })),
      answer(api.GET(`${DOCUMENT}/history`, { params })),
    ]);
    if (about.version !== log.version) continue;
    const state = { ...(log as unknown as Log), record: annotationOf(about), concepts: about.concepts ?? [] };
    return { about: about as Schemas["OpenAnnotation"], state };
  }
}
