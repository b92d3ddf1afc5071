import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { JobProgress } from "../jobs/JobProgress";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Empty, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { Pager } from "../ui/Pager";
import { Table } from "../ui/Table";
import { useT } from "./messages";
import { listQuery, pageOf, useTask } from "./queries";

const LIMIT = 50;
const TONES = { changed: "warning", started: "accent", waiting: "", approved: "good" };

export default function CurationPage() {
  const t = useT();
  const { name: project } = useProject();
  const [offset, setOffset] = useState(0);
  const list = useQuery({ ...listQuery(project, { offset, limit: LIMIT }), placeholderData: keepPreviousData });
  const approval = useTask("approve");
  return (
    <Page title={t("adjudication")} lead={t("lead")}>
      <JobProgress job={approval.job} label={t("approving")} />
      <Loaded query={list}>
        {({ count, results }) =>
          count === 0 ? (
            <Empty title={t("empty")}>
              <p>{t("emptyHint")}</p>
            </Empty>
          ) : (
            <>
              <Table label={t("adjudication")}>
                <thead>
                  <tr>
                    <th>{t("cluster")}</th>
                    <th className="number">{t("articles")}</th>
                    <th>{t("annotators")}</th>
                    <th>{t("state")}</th>
                    <td />
                  </tr>
                </thead>
                <tbody>
                  {results.map(({ document, name, documents, annotators, at_work, state, open }) => (
                    <tr key={document}>
                      <td>
                        <Link to={pageOf(project, document)}>{name}</Link>
                      </td>
                      <td className="number">{documents}</td>
                      <td>
                        {annotators.join(", ") || t("byHand")}{" "}
                        {at_work.length > 0 && (
                          <span className="badge">{t("atWork", { names: at_work.join(", ") })}</span>
                        )}
                      </td>
                      <td>
                        <span className={`badge ${TONES[state]}`}>{t(`state.${state}`)}</span>{" "}
                        {open > 0 && <small>{t("open", { count: open })}</small>}
                      </td>
                      <td className="number">
                        {annotators.length < 2 &&
                          at_work.length === 0 &&
                          (state === "waiting" || state === "started") && (
                            <Button
                              small
                              aria-label={t("approveName", { name })}
                              disabled={approval.busy}
                              onClick={() => approval.start(document)}
                            >
                              {t("approve")}
                            </Button>
                          )}
                      </td>
                    </tr>
                  ))}
                </tbody>
              </Table>
              <Pager
                label={t("cluster")}
                position={`${offset + 1}–${offset + results.length} / ${count}`}
                onPrevious={offset > 0 && (() => setOffset(offset - LIMIT))}
                onNext={offset + LIMIT < count && (() => setOffset(offset + LIMIT))}
              />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
