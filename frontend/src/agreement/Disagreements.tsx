import { useInfiniteQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import type { Layer } from "../annotation/record";
import { answer, api } from "../api/client";
import { projectPath, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { ErrorNotice } from "../ui/notices";
import styles from "./agreement.module.css";
import { useT } from "./messages";
import { Side } from "./Side";

export type Work = "blind" | "assisted" | "all";
export type Asked = { what: string; layer: Layer; measure: string; first_value?: string; second_value?: string };

type Props = { asked: Asked; pair: readonly string[]; work: Work; onClose: () => void };

export function Disagreements({ asked: { what, ...asked }, pair: [first, second], work, onClose }: Props) {
  const t = useT();
  const { name: project } = useProject();
  const query = { ...asked, first, second, work };
  const found = useInfiniteQuery({
    queryKey: ["agreement", project, query],
    queryFn: ({ pageParam: start }) =>
      answer(
        api.GET("/api/v1/projects/{project}/agreement/disagreements", {
          params: { path: { project }, query: { ...query, start } },
        }),
      ),
    initialPageParam: 0,
    getNextPageParam: (page) => page.next,
  });
  const rows = found.data?.pages.flatMap((page) => page.results);
  return (
    <Dialog title={t("disagreements", { what })} wide onClose={onClose}>
      <ErrorNotice error={found.error} />
      {rows?.length === 0 && !found.hasNextPage && <p className="muted">{t("none")}</p>}
      <ol className={styles.differences}>
        {rows?.map(({ annotators, number, title, difference }, place) => (
          <li key={place}>
            {number !== rows[place - 1]?.number && <h3 className="eyebrow">{title}</h3>}
            {[difference.first, difference.second].map((side, version) => {
              const annotator = annotators[version]!;
              const span = (side ?? difference.first ?? difference.second)!.words[0]!.join("-");
              return (
                <p key={version}>
                  <Link to={`${projectPath(project, "documents", number)}?${new URLSearchParams({ annotator, span })}`}>
                    {annotator}
                  </Link>
                  <Side kind={difference.kind} side={side} />
                </p>
              );
            })}
          </li>
        ))}
      </ol>
      {found.hasNextPage && (
        <Button disabled={found.isFetching} onClick={() => void found.fetchNextPage()}>
          {t("more")}
        </Button>
      )}
    </Dialog>
  );
}
