import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { answer, api, type Schemas } from "../api/client";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { FormDialog } from "../ui/Dialog";
import { Checkbox, Select, TextField } from "../ui/fields";
import { ErrorNotice, Loaded } from "../ui/notices";
import { toast } from "../ui/toasts";
import { useT } from "./messages";
import { inProject, membersQuery, refreshTeam, whoAnnotate } from "./queries";
import styles from "./team.module.css";

const USUAL_PERCENT_TWICE = 20;

function orderOf(form: FormData): Schemas["HandOut"] {
  return {
    annotators: form.getAll("annotator").map(String),
    clusters: form.getAll("cluster").map(Number),
    loose_documents: Number(form.get("loose")),
    double_share: Number(form.get("twice")) / 100,
    blind: JSON.parse(String(form.get("blind"))),
  };
}

export function HandOutDialog({ onClose }: { onClose: () => void }) {
  const t = useT();
  const { name: project } = useProject();
  const members = useQuery(membersQuery(project));
  const waiting = useQuery({
    queryKey: ["team", project, "waiting"],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/assignments/waiting", inProject(project))),
    gcTime: 0,
  });
  const handOut = useMutation({
    mutationFn: (form: FormData) =>
      answer(api.POST("/api/v1/projects/{project}/assignments", { ...inProject(project), body: orderOf(form) })),
    onSuccess({ assigned }) {
      const shares = Object.entries(assigned).map(([name, count]) => `${name} ${count}`);
      toast(t("handedOut", { shares: shares.join(", ") }));
      onClose();
      return refreshTeam();
    },
    meta: { showsError: true },
  });
  return (
    <FormDialog
      wide
      title={t("handOut")}
      submit={t("handOutSubmit")}
      busy={handOut.isPending || !waiting.data || !members.data}
      onSubmit={handOut.mutate}
      onClose={onClose}
    >
      <Loaded query={members}>
        {(people) => <Loaded query={waiting}>{(work) => <Order people={whoAnnotate(people)} waiting={work} />}</Loaded>}
      </Loaded>
      <ErrorNotice error={handOut.error} />
    </FormDialog>
  );
}

function Order({ people, waiting }: { people: Schemas["Member"][]; waiting: Schemas["WaitingWork"] }) {
  const t = useT();
  const usual = people.filter(({ role, has_password }) => role === "annotator" && has_password);
  const [taking, setTaking] = useState(() => new Set(usual.map(({ name }) => name)));
  const { clusters, loose_documents: loose } = waiting;
  return (
    <div className="columns">
      <ClusterChoice clusters={clusters} />
      <div className="stack">
        <fieldset className={styles.choices}>
          <legend>{t("who")}</legend>
          <div className="row">
            {people.map(({ name }) => (
              <Checkbox
                key={name}
                label={name}
                name="annotator"
                value={name}
                checked={taking.has(name)}
                onChange={() => setTaking(toggled(taking, name))}
              />
            ))}
          </div>
        </fieldset>
        {loose > 0 && (
          <TextField
            label={t("loose")}
            hint={t("looseHint", { count: loose })}
            name="loose"
            type="number"
            min={0}
            max={loose}
            defaultValue={clusters.length ? 0 : loose}
          />
        )}
        <TextField
          label={t("twice")}
          hint={t("twiceHint")}
          name="twice"
          type="number"
          min={0}
          max={100}
          defaultValue={USUAL_PERCENT_TWICE}
          disabled={taking.size < 2}
        />
        <Select label={t("suggestions")} hint={t("blindHint")} name="blind">
          <option value="null">{t("blindDefault")}</option>
          <option value="true">{t("blindAll")}</option>
          <option value="false">{t("blindNone")}</option>
        </Select>
      </div>
    </div>
  );
}

function ClusterChoice({ clusters }: { clusters: Schemas["WaitingCluster"][] }) {
  const t = useT();
  const approved = clusters.filter((cluster) => cluster.approved);
  const numbers = (some: typeof clusters) => new Set(some.map(({ number }) => number));
  const [chosen, setChosen] = useState(() => numbers(approved.length ? approved : clusters));
  const presets = [["all", clusters], ["onlyApproved", approved], ["none", []]] as const;
  return (
    <fieldset className={styles.choices}>
      <legend>{t("clusters")}</legend>
      {clusters.length ? (
        <div className="row">
          {presets.map(([label, some]) => (
            <Button key={label} small onClick={() => setChosen(numbers([...some]))}>
              {t(label)}
            </Button>
          ))}
          <small>
            {chosen.size} / {clusters.length}
          </small>
        </div>
      ) : (
        <p className="muted">{t("noClusters")}</p>
      )}
      <div className={styles.scrolling}>
        {clusters.map(({ number, name, documents, approved: isApproved, practised_by }) => (
          <Checkbox
            key={number}
            label={
              <>
                {name} <small className={styles.aside}>{t("articles", { count: documents }) + (isApproved ? "" : ` · ${t("notApproved")}`)}</small>{" "}
                {practised_by.length > 0 && <span className="badge warning">{t("practisedBy", { names: practised_by.join(", ") })}</span>}
              </>
            }
            name="cluster"
            value={number}
            checked={chosen.has(number)}
            onChange={() => setChosen(toggled(chosen, number))}
          />
        ))}
      </div>
    </fieldset>
  );
}

function toggled<Item>(items: Set<Item>, item: Item): Set<Item> {
  const changed = new Set(items);
  return changed.delete(item) ? changed : changed.add(item);
}
