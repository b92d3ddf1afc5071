import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { Link, useNavigate } from "react-router";

import type { Event } from "../annotation/record";
import { Text } from "../annotation/text";
import { queryClient } from "../api/queries";
import { Article, type ArticleHandle } from "../editor/article/Article";
import { recordMarks } from "../editor/article/marks";
import editor from "../editor/editor.module.css";
import { projectPath } from "../shell/project";
import { Button } from "../ui/Button";
import { Key } from "../ui/Key";
import { toastError } from "../ui/toasts";
import { useKeys } from "../ui/useKeys";
import styles from "./adjudication.module.css";
import { useT } from "./messages";
import { forgetOpenDocuments, overviewQuery, type Place, refresh, sendRuling, type Stage, stageQuery } from "./queries";
import { ConceptsInQuestion, marksOf, OTHER_KEYS, Question } from "./Question";

type Props = { place: Place; stage: Stage; onSettled: () => void; children: ReactNode };

/** The questions of one article, or of the concepts. `children` show while none is in view. */
export function Questions({ place, stage, onSettled, children }: Props) {
  const t = useT();
  const navigate = useNavigate();
  const { disputes } = stage;
  const [wanted, setWanted] = useState<string>();
  const dispute = disputes.find(({ key }) => key === wanted) ?? disputes.find(({ open }) => open);
  const at = dispute ? disputes.indexOf(dispute) : disputes.length;
  const { text: words = "", sentences = null } = stage;
  const text = useMemo(() => new Text(words, sentences), [words, sentences]);
  const article = useRef<ArticleHandle>(null);

  const ruling = useMutation({
    mutationFn: (choice: string) => sendRuling(place, { key: dispute!.key, choice }),
    onSuccess(next) {
      const open = next.disputes.filter((each) => each.open);
      forgetOpenDocuments();
      queryClient.setQueryData(stageQuery(place).queryKey, next);
      queryClient.setQueryData(overviewQuery(place.project, place.document).queryKey, (old) => {
        const counted = old?.articles.map((each) =>
          each.number === next.number ? { ...each, open: open.length } : each,
        );
        return old && { ...old, articles: counted! };
      });
      setWanted(next.disputes.slice(at).find((each) => each.open)?.key);
      if (open.length === 0) onSettled();
    },
    onError(error) {
      toastError(error);
      void refresh();
    },
  });
  const answerWith = (choice: string) => dispute && !ruling.isPending && ruling.mutate(choice);
  const move = (by: number) => at + by >= 0 && setWanted(disputes[at + by]?.key);

  const focus = dispute?.subject.words?.[0];
  const from = `?adjudicating=${place.document}`;
  const editing = place.concepts
    ? projectPath(place.project, "clusters", place.concepts, "concepts") + from
    : projectPath(place.project, "documents", place.document) + from + (focus ? `&span=${focus.join("-")}` : "");
  useKeys({
    ...Object.fromEntries(dispute?.choices.map(({ id }, number) => [`${number + 1}`, () => answerWith(id)]) ?? []),
    [OTHER_KEYS.both]: dispute?.others.includes("both") && (() => answerWith("both")),
    [OTHER_KEYS.neither]: dispute?.others.includes("neither") && (() => answerWith("neither")),
    [OTHER_KEYS.keep]: () => answerWith("keep"),
    E: () => navigate(editing),
    ArrowLeft: () => move(-1),
    ArrowRight: () => move(1),
  });
  useLayoutEffect(() => {
    if (focus) article.current?.reveal(focus);
  }, [focus]);

  const marks = [
    ...recordMarks({ events: (stage.events ?? []) as unknown as Event[] }),
    ...(dispute ? marksOf(dispute) : []),
  ];
  return (
    <>
      <main className={editor.main}>
        <div className={editor.sheet} tabIndex={place.concepts ? 0 : undefined}>
          <div className={editor.column}>
            {place.concepts ? (
              dispute ? <ConceptsInQuestion dispute={dispute} /> : <p className="muted">{t("noConceptQuestion")}</p>
            ) : (
              <Article ref={article} text={text} marks={marks} title={stage.title} language={stage.language} />
            )}
          </div>
        </div>
      </main>
      <aside
        className={styles.panel}
        aria-label={t("questions")}
        aria-busy={ruling.isPending}
        data-question={dispute?.key}
      >
        {dispute ? <Question dispute={dispute} text={text} onAnswer={answerWith} /> : children}
        <div className={`row ${styles.foot}`}>
          <small className="grow">{dispute && t("position", { place: at + 1, count: disputes.length })}</small>
          <Link className="button small" to={editing} aria-keyshortcuts="E">
            {t("edit")} <Key decorative>E</Key>
          </Link>
          <Button small aria-label={t("previous")} disabled={at === 0} onClick={() => move(-1)}>
            ←
          </Button>
          <Button small aria-label={t("next")} disabled={!dispute} onClick={() => move(1)}>
            →
          </Button>
        </div>
      </aside>
    </>
  );
}
