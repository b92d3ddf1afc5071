import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import type { Note } from "../../annotation/record";
import { answer, api } from "../../api/client";
import { freshId } from "../../saving/ids";
import { Button } from "../../ui/Button";
import { FormDialog } from "../../ui/Dialog";
import { TextField } from "../../ui/fields";
import { useEditing } from "../context";
import { focusOn } from "../desk/view";
import { useT } from "../messages";
import styles from "./notes.module.css";
import panels from "./panels.module.css";

/** The annotation's notes, each with a curator's answer if it has one. */
export function Notes() {
  const t = useT();
  const { opened, desk, act } = useEditing();
  const [rewritten, setRewritten] = useState<Note | null>(null);
  const { notes } = desk.record;
  const { project, document, user } = opened.address;
  const { data } = useQuery({
    queryKey: ["questions", project, user, document],
    queryFn: () =>
      answer(api.GET("/api/v1/projects/{project}/questions", { params: { path: { project }, query: { document } } })),
    enabled: notes.length > 0,
  });
  if (notes.length === 0) return null;
  return (
    <section className={panels.card} aria-label={t("notes")}>
      <span className="eyebrow">{t("notes")}</span>
      {notes.map((note) => {
        const { id, span, text } = note;
        const reply = data?.results.find(
          (each) => each.note === id && each.text === text && each.annotator === opened.about.annotator,
        )?.answer;
        return (
          <div key={id} className={styles.note}>
            {span && (
              <button
                type="button"
                className="serif"
                onClick={() => act({ view: focusOn({ selection: span, caret: span }) })}
              >
                ‘{desk.text.quote([span], 40)}’
              </button>
            )}
            <p>{text}</p>
            {reply && (
              <p className={styles.reply}>
                <strong>{reply.by}:</strong> {reply.text}
              </p>
            )}
            <div className={panels.buttons} hidden={!desk.editable}>
              <Button small variant="quiet" onClick={() => setRewritten(note)}>
                {t("rewrite")}
              </Button>
              <Button small variant="quiet" onClick={() => act({ step: { type: "delete_note", id } })}>
                {t("delete")}
              </Button>
            </div>
          </div>
        );
      })}
      {rewritten && <NoteDialog note={rewritten} onClose={() => setRewritten(null)} />}
    </section>
  );
}

/** Without a `note`, a new one on the selection or on what is in focus. */
export function NoteDialog({ note, onClose }: { note?: Note; onClose: () => void }) {
  const t = useT();
  const { desk, act } = useEditing();
  const span = note ? note.span : (desk.view.selection ?? (desk.mention ?? desk.event)?.span ?? null);
  function save(form: FormData) {
    const text = String(form.get("text")).trim();
    if (text) act({ step: { type: "set_note", id: note?.id ?? freshId("n"), text, span }, view: { selection: null } });
    onClose();
  }
  return (
    <FormDialog title={t("note")} submit={t("saveNote")} onSubmit={save} onClose={onClose}>
      <p className="serif">{span ? `‘${desk.text.quote([span], 160)}’` : t("wholeArticle")}</p>
      <TextField
        name="text"
        label={t("question")}
        defaultValue={note?.text}
        autoComplete="off"
        required
        data-autofocus
      />
    </FormDialog>
  );
}
