import { useEditing } from "../context";
import { FinishDialog } from "./FinishDialog";
import { HelpDialog } from "./HelpDialog";
import { HistoryDialog } from "./HistoryDialog";
import { NoteDialog } from "./Notes";

const DIALOGS = { help: HelpDialog, history: HistoryDialog, note: NoteDialog, finish: FinishDialog };

export function Dialogs() {
  const { desk, act } = useEditing();
  const Open = desk.view.dialog && DIALOGS[desk.view.dialog];
  return Open && <Open onClose={() => act({ view: { dialog: null } })} />;
}
