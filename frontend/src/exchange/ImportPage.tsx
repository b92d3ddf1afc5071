import { useMutation, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";

import { answer, api } from "../api/client";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { ErrorNotice, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { takeHandedOver, useDroppedFiles } from "./dropping";
import styles from "./exchange.module.css";
import { useT } from "./messages";
import { Review } from "./Review";
import { MAX_FILES, sendForPreview } from "./sending";

export default function ImportPage() {
  const t = useT();
  const project = useProject().name;
  const [share, setShare] = useState(0);
  const underWay = useRef<AbortController>(null);
  const saved = useQuery({
    queryKey: ["mapping", project],
    queryFn: () => answer(api.GET("/api/v1/projects/{project}/mapping", { params: { path: { project } } })),
  });
  const sending = useMutation({
    async mutationFn(files: File[]) {
      if (files.length > MAX_FILES) throw new Error(t("tooManyFiles", { most: MAX_FILES }));
      underWay.current?.abort();
      underWay.current = new AbortController();
      setShare(0);
      return sendForPreview(project, files, setShare, underWay.current.signal);
    },
    meta: { showsError: true },
  });
  const choose = (files: File[]) => files.length > 0 && sending.mutate(files);
  const opened = useEffectEvent(() => choose(takeHandedOver()));
  useEffect(() => void opened(), []);
  useDroppedFiles(true, choose);

  const files = sending.variables ?? [];
  const name = files.length === 1 ? files[0]!.name : t("files", { count: files.length });
  return (
    <Page title={t("importTitle")} lead={t("importLead")}>
      <label className={styles.drop} data-small={sending.isSuccess}>
        <input
          type="file"
          multiple
          className="visually-hidden"
          onChange={({ target }) => {
            choose([...target.files!]);
            target.value = "";
          }}
        />
        <strong>{t(sending.isSuccess ? "dropOthers" : "drop")}</strong>
        {!sending.isSuccess && (
          <>
            <small>{t("dropArticles")}</small>
            <small>{t("dropAnnotations")}</small>
            <small>{t("dropTogether")}</small>
          </>
        )}
      </label>
      {sending.isPending && (
        <div className="row">
          <progress className="grow" aria-label={t("sending", { name })} value={share} />
          <Button
            small
            onClick={() => {
              sending.reset();
              underWay.current?.abort();
            }}
          >
            {t("cancel")}
          </Button>
        </div>
      )}
      <ErrorNotice error={sending.error} />
      {sending.isSuccess && (
        <Loaded query={saved}>{(mapping) => <Review key={sending.data} upload={sending.data} name={name} saved={mapping} />}</Loaded>
      )}
    </Page>
  );
}
