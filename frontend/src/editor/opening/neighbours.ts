/** The articles beside the open one: its cluster's or, without a cluster, those imported around it. */

import { useQuery } from "@tanstack/react-query";
import { useEffect, useMemo } from "react";

import { answer, api, type Schemas } from "../../api/client";
import { queryClient } from "../../api/queries";
import { resultOf } from "../../practice/paths";
import { projectPath } from "../../shell/project";
import { firstUnfinished } from "../desk/passes";
import type { Outcome } from "../desk/view";
import { documentQuery, type OpenDocument } from "./document";

export type Row = Schemas["DocumentSummary"];

const LARGEST_CLUSTER = 500;
const WINDOW = 25;
const PREFETCH_AFTER_MS = 200;

export class Neighbours {
  readonly place: number;

  constructor(
    readonly opened: OpenDocument,
    readonly rows: readonly Row[],
  ) {
    this.place = rows.findIndex(({ number }) => number === opened.about.number);
  }

  pageOf(row: Row): string {
    return this.withAnnotator(row.page, {});
  }

  get board(): string | undefined {
    return this.boardAt({ document: `${this.opened.about.number}` });
  }

  private boardAt(place: Record<string, string>): string | undefined {
    const { about, address } = this.opened;
    if (about.cluster_number === null) return undefined;
    return this.withAnnotator(projectPath(address.project, "clusters", about.cluster_number, "concepts"), place);
  }

  /** What was done here is ahead of the list. */
  layersOf(row: Row) {
    const state = queryClient.getQueryData(this.queryOf(row).queryKey)?.outbox.snapshot().state;
    return state && state.version >= row.version ? state.record : row;
  }

  destination(leave: NonNullable<Outcome["leave"]>, complexEvents: boolean): string | undefined {
    const { rows, place } = this;
    if (leave === "board") return this.board;
    const others = [...rows.slice(place + 1), ...rows.slice(0, Math.max(place, 0))];
    const row =
      leave === "onward"
        ? others.find((each) => firstUnfinished(this.layersOf(each), complexEvents))
        : rows[place + (leave === "next" ? 1 : -1)];
    if (row || leave !== "onward") return row && this.pageOf(row);
    const { about, address } = this.opened;
    if (about.practice) return resultOf(address.project, about.number);
    // With all articles done, the board starts at the oldest.
    return this.boardAt({}) ?? (about.annotator === address.user ? projectPath(address.project, "work") : undefined);
  }

  prefetch(row: Row | undefined): Promise<OpenDocument | undefined> {
    return row ? queryClient.ensureQueryData(this.queryOf(row)).catch(() => undefined) : Promise.resolve(undefined);
  }

  private queryOf({ number }: Row) {
    return documentQuery({ ...this.opened.address, document: number });
  }

  private withAnnotator(path: string, query: Record<string, string>): string {
    const { annotator } = this.opened.address;
    const search = new URLSearchParams({ ...query, ...(annotator && { annotator }) }).toString();
    return search ? `${path}?${search}` : path;
  }
}

/** Also fetches the next and the previous article, and has the models read the open one and the next. */
export function useNeighbours(opened: OpenDocument, complexEvents: boolean): Neighbours {
  const { project, annotator, user } = opened.address;
  const { cluster_number: cluster, number } = opened.about;
  // The window moves in jumps, so that the list stands still while one goes down it.
  const query =
    cluster === null
      ? { after: Math.max(number - (number % WINDOW) - 5, 0), limit: 2 * WINDOW }
      : { cluster, limit: LARGEST_CLUSTER };
  const { data } = useQuery({
    enabled: !opened.about.practice,
    queryKey: ["neighbours", user, project, annotator, query],
    queryFn: () =>
      answer(
        api.GET("/api/v1/projects/{project}/documents", {
          params: { path: { project }, query: { ...query, annotator } },
        }),
      ),
  });
  const neighbours = useMemo(
    () => new Neighbours(opened, (!opened.about.practice && data?.results) || []),
    [opened, data],
  );

  useEffect(() => {
    const suggestFor = (each: OpenDocument | undefined) => {
      if (
        each?.about.editable &&
        !each.about.blind &&
        firstUnfinished(each.outbox.snapshot().state.record, complexEvents)
      )
        each.assistant.request();
    };
    const timer = setTimeout(() => {
      const { rows, place } = neighbours;
      suggestFor(neighbours.opened);
      void neighbours.prefetch(rows[place + 1]).then(suggestFor);
      void neighbours.prefetch(rows[place - 1]);
    }, PREFETCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [neighbours, complexEvents]);
  return neighbours;
}
