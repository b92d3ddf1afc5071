import { FormDialog } from "../ui/Dialog";
import { TextArea, TextField } from "../ui/fields";
import { useBoard } from "./context";
import { useT } from "./messages";
import type { Concept } from "./state";

type Props = { concept: Concept; isNew?: boolean; onSaved?(): void; onClose(): void };

export function RenameDialog({ concept, isNew, onSaved, onClose }: Props) {
  const t = useT();
  const { take } = useBoard();
  function save(form: FormData) {
    const text = (name: string) => String(form.get(name)).trim() || null;
    const type = isNew ? "add_concept" : "update_concept";
    onClose();
    if (take({ type, id: concept.id, label: text("label"), description: text("description") })) onSaved?.();
  }
  return (
    <FormDialog title={t(isNew ? "new" : "rename")} submit={t("save")} onSubmit={save} onClose={onClose}>
      <TextField
        name="label"
        label={t("label")}
        defaultValue={concept.label ?? ""}
        autoComplete="off"
        required
        onFocus={({ target }) => target.select()}
      />
      <TextArea name="description" label={t("description")} defaultValue={concept.description ?? ""} rows={3} />
    </FormDialog>
  );
}
