import { answer, api, type Schemas } from "../api/client";
import { queryClient } from "../api/queries";
import { toast, toastError } from "../ui/toasts";
import { t } from "./messages";

/** Not a mutation: the page that offered it may have gone with what was deleted. */
export function restore({ id, name, kind }: Schemas["Deleted"]) {
  answer(api.POST("/api/v1/deleted/{deletion}/restore", { params: { path: { deletion: id } } })).then(({ project }) => {
    toast(t("restored", { name: kind === "project" ? project : name }));
    return queryClient.invalidateQueries();
  }, toastError);
}
