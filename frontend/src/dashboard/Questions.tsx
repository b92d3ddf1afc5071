import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, type Schemas } from "../api/client";
import { useProject } from "../shell/project";
import { inProject, questionsQuery, refreshTeam } from "../team/queries";
import { QuestionCard } from "../team/QuestionCard";
import { Button } from "../ui/Button";
import { TextArea } from "../ui/fields";
import { Loaded } from "../ui/notices";
import styles from "./dashboard.module.css";
import { useT } from "./messages";

const SHOWN_AT_FIRST = 4;

export function Questions() {
  const t = useT();
  const { name: project, role } = useProject();
  const [state, setState] = useState<"open" | "answered">("open");
  const [all, setAll] = useState(false);
  const questions = useQuery(questionsQuery(project, state));
  return (
    <>
      <div className={`row ${styles.section}`}>
        <h2>{t("questions")}</h2>
        {(["open", "answered"] as const).map((each) => (
          <Button key={each} small aria-pressed={each === state} onClick={() => setState(each)}>
            {t(each)}
          </Button>
        ))}
      </div>
      <Loaded query={questions}>
        {({ results, count }) => {
          const shown = all ? results : results.slice(0, SHOWN_AT_FIRST);
          if (!count) return <p className="muted">{t(state === "open" ? "noneOpen" : "noneAnswered")}</p>;
          return (
            <>
              <div className={`columns ${styles.panels}`}>
                {shown.map((question) => (
                  <QuestionCard key={`${question.annotation}:${question.note}`} question={question}>
                    {role !== "reader" && <AnswerForm question={question} />}
                  </QuestionCard>
                ))}
              </div>
              {count > shown.length && (
                <div className="row">
                  <small>{t("firstOf", { shown: shown.length, all: count })}</small>
                  {!all && (
                    <Button small onClick={() => setAll(true)}>
                      {t("showMore")}
                    </Button>
                  )}
                </div>
              )}
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function AnswerForm({ question: { annotation, note, text: question, annotator, answer } }: { question: Schemas["Question"] }) {
  const t = useT();
  const { name: project } = useProject();
  const [text, setText] = useState("");
  const send = useMutation({
    mutationFn: () =>
      api.POST("/api/v1/projects/{project}/questions/answer", { ...inProject(project), body: { annotation, note, question, text } }),
    onSuccess: () => setText(""),
    onSettled: refreshTeam,
  });
  const label = t(answer ? "otherAnswer" : "yourAnswer", { name: annotator });
  return (
    <form
      className="row bottom"
      onSubmit={(event) => {
        event.preventDefault();
        send.mutate();
      }}
    >
      <div className="grow">
        <TextArea label={label} placeholder={label} hideLabel rows={2} maxLength={5000} required value={text} onChange={({ target }) => setText(target.value)} />
      </div>
      <Button type="submit" disabled={send.isPending}>
        {t("answer")}
      </Button>
    </form>
  );
}
