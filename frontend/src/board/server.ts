/** The board's calls to the server. */

import { queryOptions } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { queryClient } from "../api/queries";
import { boardOf, type Step } from "./state";

/** One person's knowledge base of one cluster. */
export type Address = { project: string; cluster: number; annotator?: string };

const PATH = "/api/v1/projects/{project}/clusters/{cluster}/knowledge-base";

function params<Query>({ project, cluster, annotator }: Address, query: Query) {
  return { path: { project, cluster }, query: { annotator, ...query } };
}

export async function loadBoard(address: Address) {
  return boardOf(await answer(api.GET(PATH, { params: params(address, {}) })));
}

export function sendEdit(address: Address, body: { version: number; key: string; steps: Step[] }) {
  return answer(api.POST(`${PATH}/edits`, { params: params(address, {}), body }));
}

export async function loadWordings(address: Address, documents: string) {
  return (await answer(api.GET(`${PATH}/events`, { params: params(address, { documents }) }))).results;
}

export function askForSuggestions(address: Address) {
  return api.POST(`${PATH}/suggestions`, { params: params(address, {}) });
}

export function refetchSuggestions() {
  void queryClient.invalidateQueries({ queryKey: ["concept suggestions"] }, { cancelRefetch: false });
}

export function suggestionsQuery(address: Address, document: number) {
  return queryOptions({
    queryKey: ["concept suggestions", address, document],
    queryFn: () => answer(api.GET(`${PATH}/suggestions`, { params: params(address, { document }) })),
    refetchInterval: ({ state }) => Boolean(state.data?.refreshing) && 1000,
  });
}
