import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api } from "../api/client";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Dialog, FormDialog } from "../ui/Dialog";
import { Select, TextArea } from "../ui/fields";
import { ErrorNotice, Notice } from "../ui/notices";
import { useT } from "./messages";
import { type Assignment, inProject, membersQuery, ofAssignment, refreshTeam, whoAnnotate } from "./queries";
import styles from "./team.module.css";

const DEEDS = {
  sendBack: { title: "sendBackTo", submit: "sendBack" },
  addPerson: { title: "addPersonTo", submit: "add" },
  handOver: { title: "handOverWhat", submit: "handOver" },
  withdraw: { title: "withdrawWhat", submit: "withdraw" },
} as const;

type Deed = keyof typeof DEEDS;

function carryOut(deed: Deed, project: string, assignment: Assignment, form: FormData): Promise<unknown> {
  const address = ofAssignment(project, assignment);
  const to = String(form.get("to"));
  switch (deed) {
    case "sendBack":
      return api.POST("/api/v1/projects/{project}/assignments/{assignment}/send-back", {
        ...address,
        body: { note: String(form.get("note")) },
      });
    case "addPerson": {
      const work = assignment.cluster ? { clusters: [assignment.cluster] } : { documents: [assignment.document!] };
      return api.POST("/api/v1/projects/{project}/assignments", { ...inProject(project), body: { annotators: [to], ...work } });
    }
    case "handOver":
      return api.POST("/api/v1/projects/{project}/assignments/{assignment}/hand-over", { ...address, body: { to } });
    case "withdraw":
      return api.DELETE("/api/v1/projects/{project}/assignments/{assignment}", address);
  }
}

/** First what to do with the assignment, and then the details. A curator can only send it back. */
export function AssignmentDialog({ assignment, onClose }: { assignment: Assignment; onClose: () => void }) {
  const t = useT();
  const { name: project, role } = useProject();
  const [deed, setDeed] = useState<Deed | undefined>(role === "admin" ? undefined : "sendBack");
  const others = whoAnnotate(useQuery(membersQuery(project)).data).filter(({ name }) => name !== assignment.annotator);
  const act = useMutation({
    mutationFn: (form: FormData) => carryOut(deed!, project, assignment, form),
    onSuccess: () => refreshTeam().then(onClose),
    meta: { showsError: true },
  });
  const names = { work: assignment.name, annotator: assignment.annotator };
  if (!deed) {
    return (
      <Dialog title={`${names.work} · ${names.annotator}`} onClose={onClose}>
        <div className={styles.menu}>
          {(Object.keys(DEEDS) as Deed[]).map((each) => (
            <Button key={each} onClick={() => setDeed(each)}>
              {t(each)}
            </Button>
          ))}
        </div>
      </Dialog>
    );
  }
  const needsPerson = deed === "addPerson" || deed === "handOver";
  return (
    <FormDialog
      title={t(DEEDS[deed].title, names)}
      submit={t(DEEDS[deed].submit)}
      danger={deed === "withdraw"}
      busy={act.isPending || (needsPerson && !others.length)}
      onSubmit={act.mutate}
      onClose={onClose}
    >
      {deed === "sendBack" && <TextArea label={t("note")} name="note" rows={4} maxLength={5000} required />}
      {deed === "withdraw" && <p>{t("withdrawHint")}</p>}
      {needsPerson &&
        (others.length ? (
          <Select label={t("to")} hint={t(`${deed}Hint`, names)} name="to">
            {others.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        ) : (
          <Notice>{t("nobodyElse")}</Notice>
        ))}
      <ErrorNotice error={act.error} />
    </FormDialog>
  );
}
