import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { answer, api } from "../api/client";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Select } from "../ui/fields";
import { Empty, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { Pager } from "../ui/Pager";
import { ActionTable } from "./ActionTable";
import { AssignmentDialog } from "./AssignmentDialog";
import { AssignmentName, ProgressCells } from "./AssignmentParts";
import { HandOutDialog } from "./HandOutDialog";
import { useT } from "./messages";
import { NextSteps } from "./NextSteps";
import { type Assignment, membersQuery, ofAssignment, refreshTeam, whoAnnotate } from "./queries";

const PAGE_SIZE = 100;

export default function AssignmentsPage() {
  const t = useT();
  const { name: project, role } = useProject();
  const [handingOut, setHandingOut] = useState(false);
  const [annotator, setAnnotator] = useState("");
  const [pages, setPages] = useState<number[]>([]);
  const members = useQuery(membersQuery(project)).data;
  const query = { annotator, after: pages.at(-1), limit: PAGE_SIZE };
  const assignments = useQuery({
    queryKey: ["team", project, "assignments", query],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/assignments", { params: { path: { project }, query } })),
    placeholderData: keepPreviousData,
  });
  const actions = (
    <>
      <Select
        label={t("annotator")}
        hideLabel
        value={annotator}
        onChange={({ target }) => {
          setAnnotator(target.value);
          setPages([]);
        }}
      >
        <option value="">{t("everyone")}</option>
        {whoAnnotate(members).map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </Select>
      {role === "admin" && (
        <Button variant="primary" onClick={() => setHandingOut(true)}>
          {t("handOut")}
        </Button>
      )}
    </>
  );
  return (
    <Page title={t("assignments")} actions={actions}>
      <Loaded query={assignments}>
        {({ results, next }) => (
          <>
            {results.length ? (
              <AssignmentTable assignments={results} />
            ) : (
              <Empty title={t("noAssignments")}>
                <p>{t("noAssignmentsHint")}</p>
              </Empty>
            )}
            {role === "admin" && !annotator && results.length === 0 && <NextSteps />}
            <Pager
              label={t("assignments")}
              position={`${pages.length * PAGE_SIZE + 1}–${pages.length * PAGE_SIZE + results.length}`}
              onPrevious={pages.length > 0 && (() => setPages(pages.slice(0, -1)))}
              onNext={next !== null && !assignments.isPlaceholderData && (() => setPages([...pages, results.at(-1)!.id]))}
            />
          </>
        )}
      </Loaded>
      {handingOut && <HandOutDialog onClose={() => setHandingOut(false)} />}
    </Page>
  );
}

function AssignmentTable({ assignments }: { assignments: Assignment[] }) {
  const t = useT();
  const { name: project, role } = useProject();
  const members = useQuery(membersQuery(project)).data;
  const [chosen, setChosen] = useState<Assignment>();
  const hasLeft = (annotator: string) => members && !whoAnnotate(members).some(({ name }) => name === annotator);
  return (
    <>
      <ActionTable label={t("assignments")} columns={[t("work"), t("annotator"), t("passes"), t("state"), t("blind")]}>
        {assignments.map((each) => (
          <tr key={each.id}>
            <td>
              <AssignmentName assignment={each} />
            </td>
            <td>
              {each.annotator} {hasLeft(each.annotator) && <span className="badge warning">{t("left")}</span>}
            </td>
            <ProgressCells assignment={each} />
            <td>
              <BlindSwitch assignment={each} disabled={role !== "admin"} />
            </td>
            <td>
              <Button small aria-label={t("moreFor", { work: each.name, annotator: each.annotator })} onClick={() => setChosen(each)}>
                {t("more")}
              </Button>
            </td>
          </tr>
        ))}
      </ActionTable>
      {chosen && <AssignmentDialog assignment={chosen} onClose={() => setChosen(undefined)} />}
    </>
  );
}

function BlindSwitch({ assignment, disabled }: { assignment: Assignment; disabled: boolean }) {
  const t = useT();
  const { name: project } = useProject();
  const change = useMutation({
    mutationFn: (blind: boolean) =>
      api.PATCH("/api/v1/projects/{project}/assignments/{assignment}", { ...ofAssignment(project, assignment), body: { blind } }),
    onSettled: refreshTeam,
  });
  return (
    <input
      type="checkbox"
      aria-label={t("blindFor", { work: assignment.name, annotator: assignment.annotator })}
      checked={change.isPending ? change.variables : assignment.blind}
      disabled={disabled}
      onChange={({ target }) => change.mutate(target.checked)}
    />
  );
}
