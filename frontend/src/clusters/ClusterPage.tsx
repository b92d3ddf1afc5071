import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { Link, type LoaderFunctionArgs, useNavigate, useParams } from "react-router";

import { queryClient } from "../api/queries";
import { useKeys } from "../ui/useKeys";
import { projectPath, useProject } from "../shell/project";
import { DeleteButton } from "../team/DeleteButton";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { Key } from "../ui/Key";
import { Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { ArticleList } from "./ArticleList";
import { Badges, Period } from "./ClusterList";
import styles from "./clusters.module.css";
import { NameDialog, TargetDialog, UnlinkDialog } from "./dialogs";
import { useT } from "./messages";
import { Preview } from "./Preview";
import { type Article, type Detail, detailQuery } from "./queries";
import { Timeline } from "./Timeline";
import { useCursor } from "./useCursor";
import { usePruning } from "./usePruning";

export function loader({ params }: LoaderFunctionArgs) {
  return queryClient.prefetchQuery(detailQuery(params.project!, Number(params.cluster)));
}

export default function ClusterPage() {
  const number = Number(useParams().cluster);
  return <Cluster key={number} number={number} />;
}

function Cluster({ number }: { number: number }) {
  const t = useT();
  const [search, setSearch] = useState("");
  const detail = useQuery(detailQuery(useProject().name, number, search));
  if (detail.data) return <Pruning detail={detail.data} search={search} onSearch={setSearch} isStale={detail.isPlaceholderData} />;
  return (
    <Page title={t("clusters")}>
      <Loaded query={detail}>{() => null}</Loaded>
    </Page>
  );
}

type Props = { detail: Detail; search: string; onSearch: (words: string) => void; isStale: boolean };

const numbersOf = (articles: Article[]) => articles.map((article) => article.number);

function Pruning({ detail, search, onSearch, isStale }: Props) {
  const t = useT();
  const { name: project, role } = useProject();
  const navigate = useNavigate();
  const { summary, members } = detail;
  const outsiders = isStale ? [] : detail.outsiders;
  const cluster = summary.number;
  const { send, undo, open, busy, question } = usePruning(cluster);
  const { current, isMember, ...cursor } = useCursor(members, outsiders);
  const [selected, setSelected] = useState<number[]>([]);
  const [dialog, setDialog] = useState<"rename" | "move" | "merge" | null>(null);
  const searchField = useRef<HTMLInputElement>(null);

  const isAdmin = role === "admin";
  const ticked = members.filter((article) => selected.includes(article.number));
  const picked = ticked.length ? ticked : isMember ? [current!] : [];
  const withCopies = (articles: Article[]) => {
    const ids = new Set(articles.map((article) => article.id));
    return [...new Set([...articles, ...members.filter((member) => ids.has(member.duplicate_of ?? ""))])];
  };
  const toggle = ({ number }: Article) =>
    setSelected(selected.includes(number) ? selected.filter((other) => other !== number) : [...selected, number]);
  const guarded = (run: () => unknown) => () => busy || run();

  function move(articles: Article[], to: number | null, said: string) {
    send({ step: { type: "move", documents: numbersOf(articles), to }, moved: withCopies(articles), said });
    setSelected([]);
  }
  const remove = (articles: Article[]) => move(articles, null, t("removed", { count: articles.length, title: articles[0]!.title }));
  const add = (article: Article) => move([article], cluster, t("added", { title: article.title }));
  const decline = (article: Article) =>
    send({ step: { type: "decline", cluster, documents: [article.number] }, said: t("declined", { title: article.title }) });
  const split = () =>
    send({ step: { type: "split", documents: numbersOf(picked) }, moved: withCopies(picked), said: t("splitOff", { count: picked.length }) });
  const unmark = () => send({ step: { type: "not_a_copy", documents: [current!.number] }, said: t("unmarked") });
  const approve = () =>
    send({
      step: { type: "approve", cluster, approved: !summary.approved },
      said: t(summary.approved ? "reopenedName" : "approvedName", { name: summary.name }),
      onward: summary.approved ? null : detail.next_draft,
    });

  // Each is a button with a key. Without `run`, it does not apply now.
  const commands = {
    p: { label: t("previous"), run: detail.previous && (() => open(detail.previous!)) },
    n: { label: t("next"), run: detail.next && (() => open(detail.next!)) },
    u: { label: t("undo"), run: isAdmin && undo },
    r: { label: t("rename"), run: isAdmin && (() => setDialog("rename")) },
    g: { label: t("merge"), run: isAdmin && members.length && (() => setDialog("merge")) },
    a: { label: t(summary.approved ? "reopen" : "approve"), run: isAdmin && members.length && approve },
    x: { label: t("remove"), run: isAdmin && picked.length && (() => remove(picked)) },
    m: { label: t("move"), run: isAdmin && picked.length && (() => setDialog("move")) },
    s: { label: t("split"), run: isAdmin && picked.length && withCopies(picked).length < members.length && split },
    d: { label: t("notACopy"), run: isAdmin && current?.duplicate_of && unmark },
  };
  const button = (key: keyof typeof commands, look: { small?: boolean; variant?: "primary" | "quiet" } = {}) => {
    const { label, run } = commands[key];
    return (
      <Button {...look} keycap={key.toUpperCase()} disabled={!run} onClick={run ? guarded(run) : undefined}>
        {label}
      </Button>
    );
  };
  const outsider = isAdmin && !isMember && current;
  useKeys({
    ...Object.fromEntries(Object.entries(commands).map(([key, { run }]) => [key.toUpperCase(), run ? guarded(run) : undefined])),
    ...(outsider && !ticked.length && { X: guarded(() => decline(outsider)) }),
    "/": () => searchField.current?.select(),
    J: () => cursor.step(1),
    K: () => cursor.step(-1),
  });
  const rowKeys = {
    Enter: outsider && guarded(() => add(outsider)),
    " ": isAdmin && isMember && (() => toggle(current!)),
    ArrowDown: () => cursor.step(1),
    ArrowUp: () => cursor.step(-1),
  };

  const rowButton = (label: string, article: Article, tabIndex: number, run: () => void) =>
    isAdmin && (
      <Button small tabIndex={tabIndex} aria-label={`${label}: ${article.title}`} onClick={guarded(run)}>
        {label}
      </Button>
    );
  const linkBadge = ({ links }: Article) => links.length > 0 && <span className="badge accent">{t("hasLinks")}</span>;
  const close = () => setDialog(null);

  return (
    <Page
      title={summary.name}
      lead={
        <>
          <Badges cluster={summary} /> {t("articleCount", { count: summary.size })} · {t("sourceCount", { count: summary.sources })}
          {summary.first && " · "}
          <Period cluster={summary} />
          {isAdmin && summary.size > 0 && " · "}
          {isAdmin && summary.size > 0 && <Link to={projectPath(project, "clusters", cluster, "concepts")}>{t("concepts")}</Link>}
        </>
      }
      actions={
        <>
          {button("p", { variant: "quiet" })}
          {button("n", { variant: "quiet" })}
          {isAdmin && button("a", summary.approved ? {} : { variant: "primary" })}
        </>
      }
    >
      <div className={styles.pruning}>
        <div className="stack">
          {isAdmin && (
            <div className={styles.tools}>
              {button("x", { small: true })}
              {button("m", { small: true })}
              {button("s", { small: true })}
              {current?.duplicate_of && button("d", { small: true })}
              <small className="grow">{ticked.length > 0 && t("selected", { count: ticked.length })}</small>
              {button("r", { small: true })}
              {button("g", { small: true })}
              {button("u", { small: true })}
            </div>
          )}
          <h2 className="eyebrow">{t(members.length ? "membersWeakestFirst" : "emptyCluster")}</h2>
          <ArticleList
            label={t("members")}
            articles={members}
            current={current}
            keys={rowKeys}
            onCurrent={cursor.toMember}
            selection={isAdmin ? { numbers: selected, toggle } : undefined}
            badges={linkBadge}
            actions={(article, tabIndex) => rowButton(t("remove"), article, tabIndex, () => remove([article]))}
          />
          <form
            className="row bottom"
            role="search"
            onSubmit={(event) => {
              event.preventDefault();
              onSearch(searchField.current!.value.trim());
              searchField.current!.blur();
              cursor.toOutsider(0);
            }}
          >
            <h2 className="eyebrow grow">{t(search ? "found" : "nearMisses")}</h2>
            <TextField
              ref={searchField}
              type="search"
              hideLabel
              label={t("search")}
              placeholder={t("search")}
              maxLength={200}
              onChange={(event) => event.target.value || onSearch("")}
              onKeyDown={(event) => event.key === "Escape" && event.currentTarget.blur()}
            />
          </form>
          <ArticleList
            label={t(search ? "found" : "nearMisses")}
            articles={outsiders}
            current={current}
            keys={rowKeys}
            onCurrent={cursor.toOutsider}
            badges={(article) => (
              <>
                {article.offered && <span className="badge accent">{t("isOffered")}</span>}{" "}
                {article.cluster_number && (
                  <Link className={styles.elsewhere} tabIndex={article === current ? 0 : -1} to={projectPath(project, "clusters", article.cluster_number)}>
                    {t("inCluster", { name: article.cluster })}
                  </Link>
                )}{" "}
                {linkBadge(article)}
              </>
            )}
            actions={(article, tabIndex) => (
              <>
                {article.offered && rowButton(t("decline"), article, tabIndex, () => decline(article))}
                {rowButton(t("add"), article, tabIndex, () => add(article))}
              </>
            )}
          />
          {!outsiders.length && !isStale && <p className="muted">{t(search ? "nothingFound" : "noNearMisses")}</p>}
          <p className={styles.keys}>
            <Key>↑</Key> <Key>↓</Key> {t("keyArticle")} <Key>{t("space")}</Key> {t("keySelect")} <Key>Enter</Key> {t("keyAdd")} <Key>X</Key>{" "}
            {t("keyRemove")} <Key>/</Key> {t("keySearch")}
          </p>
          {isAdmin && (
            <div className="row">
              <small>{t("deleteHint")}</small>
              <DeleteButton kind="cluster" number={cluster} name={summary.name} onDeleted={() => void navigate(projectPath(project, "clusters"))} />
            </div>
          )}
        </div>
        <div className={styles.aside}>
          <Timeline members={members} current={current} />
          {current && <Preview key={current.number} article={current} />}
        </div>
      </div>
      {question && <UnlinkDialog {...question} />}
      {dialog === "rename" && (
        <NameDialog
          name={summary.name}
          onClose={close}
          onName={(name) => {
            close();
            send({ step: { type: "rename", cluster, name }, said: t("renamed") });
          }}
        />
      )}
      {dialog === "move" && (
        <TargetDialog
          title={t("moveTitle", { count: picked.length })}
          submit={t("moveNow")}
          from={detail}
          onClose={close}
          onTarget={({ number, name }) => {
            close();
            move(picked, number, t("moved", { count: picked.length, name }));
          }}
        />
      )}
      {dialog === "merge" && (
        <TargetDialog
          title={t("mergeTitle")}
          submit={t("mergeNow")}
          from={detail}
          onClose={close}
          onTarget={({ number, name }) => {
            close();
            send({ step: { type: "merge", cluster, into: number }, moved: members, said: t("merged", { name }), onward: number });
          }}
        />
      )}
    </Page>
  );
}
