import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link, useNavigate } from "react-router";

import { answer, api } from "../api/client";
import { queryClient } from "../api/queries";
import { useProject } from "../shell/project";
import { useSession } from "../shell/SessionGate";
import { inProject } from "../team/queries";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Empty, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { Table } from "../ui/Table";
import { useT } from "./messages";
import { editorOf, resultOf } from "./paths";

const PRACTICE = "/api/v1/projects/{project}/practice";

const refresh = () => queryClient.invalidateQueries({ queryKey: ["practice"] });
const ofDocument = (project: string, document: number) => ({ params: { path: { project, document } } });

export default function PracticePage() {
  const t = useT();
  const navigate = useNavigate();
  const { user } = useSession();
  const { name: project, role } = useProject();
  const [offering, setOffering] = useState(false);
  const exercises = useQuery({
    queryKey: ["practice", project],
    queryFn: () => answer(api.GET(PRACTICE, inProject(project))),
  });
  const start = useMutation({
    mutationFn: (document: number) => answer(api.POST(`${PRACTICE}/{document}/attempt`, ofDocument(project, document))),
    onSuccess: ({ copy }) => navigate(editorOf(project, copy, user)),
  });
  const stop = useMutation({
    mutationFn: (document: number) => api.DELETE(`${PRACTICE}/{document}`, ofDocument(project, document)),
    onSuccess: refresh,
  });
  const oversees = role !== "annotator";
  return (
    <Page
      title={t("practice")}
      lead={t("lead")}
      actions={oversees && <Button onClick={() => setOffering(true)}>{t("offer")}</Button>}
    >
      <Loaded query={exercises}>
        {({ results }) =>
          results.length === 0 ? (
            <Empty title={t("empty")}>
              <p>{t("emptyHint")}</p>
            </Empty>
          ) : (
            <Table label={t("practice")}>
              <thead>
                <tr>
                  <th>{t("article")}</th>
                  <th>{t("scores")}</th>
                  <td />
                </tr>
              </thead>
              <tbody>
                {results.map(({ number, title, copy, scores }) => (
                  <tr key={number}>
                    <td className="serif">{title}</td>
                    <td>
                      {scores.map(({ name, score, layers }) => (
                        <p key={name}>
                          {name}: <strong>{score === null ? "–" : Math.round(score)}</strong>{" "}
                          <small>{t("layers", { count: layers })}</small>
                        </p>
                      ))}
                    </td>
                    <td>
                      <div className="row">
                        <Button small variant="primary" onClick={() => start.mutate(number)}>
                          {t(copy ? "continue" : "start")}
                        </Button>
                        {copy && <Link to={resultOf(project, copy)}>{t("compare")}</Link>}
                        {oversees && (
                          <Button small variant="quiet" onClick={() => stop.mutate(number)}>
                            {t("stop")}
                          </Button>
                        )}
                      </div>
                    </td>
                  </tr>
                ))}
              </tbody>
            </Table>
          )
        }
      </Loaded>
      {offering && <OfferDialog onClose={() => setOffering(false)} />}
    </Page>
  );
}

function OfferDialog({ onClose }: { onClose: () => void }) {
  const t = useT();
  const { name: project } = useProject();
  const [title, setTitle] = useState("");
  const gold = useQuery({
    queryKey: ["practice", project, "gold", title],
    queryFn: () => answer(api.GET(`${PRACTICE}/gold`, { params: { path: { project }, query: { title } } })),
    placeholderData: keepPreviousData,
  });
  const offer = useMutation({
    mutationFn: (document: number) => api.PUT(`${PRACTICE}/{document}`, ofDocument(project, document)),
    onSuccess: () => refresh().then(onClose),
  });
  return (
    <Dialog title={t("offer")} onClose={onClose}>
      <div className="stack">
        <TextField
          type="search"
          label={t("search")}
          hint={t("offerHint")}
          value={title}
          onChange={(event) => setTitle(event.target.value)}
        />
        {gold.data?.results.length === 0 && <p className="muted">{t("noGold")}</p>}
        {gold.data?.results.map((each) => (
          <div key={each.number} className="row">
            <Button small onClick={() => offer.mutate(each.number)}>
              {each.title}
            </Button>
            <small>{each.cluster}</small>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
