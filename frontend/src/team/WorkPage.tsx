import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { Link } from "react-router";

import { ChangedNotice } from "../adjudication/ChangedNotice";
import { answer, api, type Schemas } from "../api/client";
import { projectPath, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Empty, Loaded, Notice } from "../ui/notices";
import { Page } from "../ui/Page";
import { ActionTable } from "./ActionTable";
import { AssignmentName, ProgressCells } from "./AssignmentParts";
import { useT } from "./messages";
import { type Assignment, inProject, ofAssignment, questionsQuery, refreshTeam, versionOf } from "./queries";
import { QuestionCard } from "./QuestionCard";
import styles from "./team.module.css";

export default function WorkPage() {
  const t = useT();
  const { name: project, role } = useProject();
  const work = useQuery({
    queryKey: ["team", project, "my-work"],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/my-work", inProject(project))),
    // After an hour in the editor, the old answer would send "Continue" to the wrong place.
    gcTime: 0,
  });
  return (
    <Page title={t("myWork")}>
      <ChangedNotice />
      <Loaded query={work}>
        {({ results, continue_at }) =>
          results.length ? (
            <>
              {continue_at ? <NextUp assignment={results[0]!} page={continue_at} /> : <Notice tone="good">{t("allDone")}</Notice>}
              <OwnAssignments assignments={results} />
            </>
          ) : (
            <Empty title={t("nothingAssigned")}>
              <p>{t(role === "annotator" ? "nothingAssignedHint" : "nothingAssignedCurator")}</p>
              {role !== "annotator" && (
                <Link className="button primary" to={projectPath(project)}>
                  {t("pickArticle")}
                </Link>
              )}
            </Empty>
          )
        }
      </Loaded>
      <Answers />
    </Page>
  );
}

function NextUp({ assignment, page }: { assignment: Assignment; page: string }) {
  const t = useT();
  return (
    <div className={`card row ${styles.next}`}>
      <div className="grow">
        <p className="eyebrow">{t("continueWith")}</p>
        <h2>{assignment.name}</h2>
      </div>
      <Link className="button primary" to={versionOf(assignment.annotator, page)}>
        {t("continue")}
      </Link>
    </div>
  );
}

function OwnAssignments({ assignments }: { assignments: Assignment[] }) {
  const t = useT();
  const { name: project } = useProject();
  const [asking, setAsking] = useState<Assignment>();
  const finish = useMutation({
    mutationFn: (assignment: Assignment) =>
      api.POST("/api/v1/projects/{project}/assignments/{assignment}/finish", {
        ...ofAssignment(project, assignment),
        body: { anyway: assignment.passes_left > 0 },
      }),
    onSuccess: () => setAsking(undefined),
    onSettled: refreshTeam,
  });
  const reopen = useMutation({
    mutationFn: (assignment: Assignment) =>
      api.POST("/api/v1/projects/{project}/assignments/{assignment}/reopen", ofAssignment(project, assignment)),
    onSettled: refreshTeam,
  });
  return (
    <>
      <ActionTable label={t("assignments")} columns={[t("work"), t("passes"), t("state")]}>
        {assignments.map((each) => (
          <tr key={each.id}>
            <td>
              <AssignmentName assignment={each} />{" "}
              {each.blind && (
                <span className="badge" title={t("blindMeans")}>
                  {t("blindBadge")}
                </span>
              )}
              {each.note && (
                <Notice tone="warning">
                  <b>{each.note_by}:</b> {each.note}
                </Notice>
              )}
            </td>
            <ProgressCells assignment={each} />
            <td>
              {each.state === "finished" ? (
                <Button small onClick={() => reopen.mutate(each)}>
                  {t("reopen")}
                </Button>
              ) : (
                <Button small onClick={() => (each.passes_left ? setAsking(each) : finish.mutate(each))}>
                  {t("finish")}
                </Button>
              )}
            </td>
          </tr>
        ))}
      </ActionTable>
      {asking && (
        <FormDialog
          title={t("finishWhat", { work: asking.name })}
          submit={t("finishAnyway")}
          onSubmit={() => finish.mutate(asking)}
          onClose={() => setAsking(undefined)}
        >
          <p>{t("passesLeft", { count: asking.passes_left })}</p>
        </FormDialog>
      )}
    </>
  );
}

function Answers() {
  const t = useT();
  const { name: project } = useProject();
  const unread = useQuery(questionsQuery(project, "unread")).data?.results ?? [];
  const markRead = useMutation({
    mutationFn: ({ annotation, note }: Schemas["Question"]) =>
      api.POST("/api/v1/projects/{project}/questions/read", { ...inProject(project), body: { annotation, note } }),
    onSettled: refreshTeam,
  });
  if (!unread.length) return null;
  return (
    <>
      <h2>{t("answers")}</h2>
      <div className="columns">
        {unread.map((question) => (
          <QuestionCard key={`${question.annotation}:${question.note}`} question={question}>
            <div>
              <Button small onClick={() => markRead.mutate(question)}>
                {t("gotIt")}
              </Button>
            </div>
          </QuestionCard>
        ))}
      </div>
    </>
  );
}
