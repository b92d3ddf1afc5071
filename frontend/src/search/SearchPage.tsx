import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Form, useSearchParams } from "react-router";

import { answer, api } from "../api/client";
import { shownAs, usePropertyName } from "../i18n/properties";
import { useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { Select, TextField } from "../ui/fields";
import { Empty, ErrorNotice } from "../ui/notices";
import { Page } from "../ui/Page";
import { useDraft } from "../ui/useDraft";
import { Concordance } from "./Concordance";
import { useT } from "./messages";
import styles from "./search.module.css";

const PAGE_SIZE = 40;
const PROPERTIES = [
  ["prominence", ["main", "background"]],
  ["sentiment", ["positive", "negative", "neutral", "conflict"]],
  ["realis", ["positive", "negative"]],
] as const;

export default function SearchPage() {
  const t = useT();
  const nameOf = usePropertyName();
  const { role } = useProject();
  const [search] = useSearchParams();
  const [draft, setDraft] = useDraft(Object.fromEntries(search));
  const given = (name: string) => ({
    name,
    value: draft[name] ?? "",
    onChange: ({ target }: { target: { value: string } }) => setDraft({ ...draft, [name]: target.value }),
  });
  const hasCriteria = [...search].some(([name, value]) => name !== "annotator" && value.trim());
  return (
    <Page title={t("search")}>
      <Form role="search" className={styles.form}>
        <TextField label={t("words")} {...given("words")} type="search" maxLength={200} autoFocus />
        <TextField label={t("action")} {...given("action")} type="search" maxLength={200} />
        <TextField label={t("concept")} {...given("concept")} type="search" maxLength={200} />
        {PROPERTIES.map(([name, values]) => (
          <Select key={name} label={nameOf(name)} {...given(name)}>
            <option value="">{t("any")}</option>
            {values.map((value) => (
              <option key={value} value={value}>
                {nameOf(shownAs(name, value))}
              </option>
            ))}
          </Select>
        ))}
        {role !== "annotator" && <TextField label={t("annotator")} {...given("annotator")} placeholder={t("everyone")} />}
        <Button type="submit" variant="primary">
          {t("search")}
        </Button>
      </Form>
      {hasCriteria ? (
        <Results key={String(search)} criteria={Object.fromEntries(search)} />
      ) : (
        <Empty title={t("start")}>
          <p>{t("startHint")}</p>
        </Empty>
      )}
    </Page>
  );
}

function Results({ criteria }: { criteria: Record<string, string> }) {
  const t = useT();
  const { name: project } = useProject();
  const [wanted, setWanted] = useState(PAGE_SIZE);
  const { data, error, hasNextPage, isFetching, fetchNextPage } = useInfiniteQuery({
    queryKey: ["search", project, criteria],
    queryFn({ pageParam: start, signal }) {
      const query = { ...criteria, start, limit: PAGE_SIZE };
      return answer(api.GET("/api/v1/projects/{project}/search", { params: { path: { project }, query }, signal }));
    },
    initialPageParam: "",
    getNextPageParam: ({ next }) => next,
  });
  const hits = data?.pages.flatMap(({ results }) => results) ?? [];
  // A hard search is answered in instalments, which may be short or empty.
  const wantsMore = hasNextPage && hits.length < wanted && !error;
  useEffect(() => {
    if (wantsMore && !isFetching) void fetchNextPage();
  }, [wantsMore, isFetching, fetchNextPage, data]);

  if (error) return <ErrorNotice error={error} />;
  if (data && !hasNextPage && hits.length === 0) return <Empty title={t("none")} />;
  return (
    <>
      <p className="muted" role="status">
        {!data || wantsMore ? t("searching") : t(hasNextPage ? "soFar" : "count", { count: hits.length })}
      </p>
      {hits.length > 0 && <Concordance hits={hits} annotator={criteria.annotator} />}
      {hasNextPage && (
        <div className="row">
          <Button onClick={() => setWanted(hits.length + PAGE_SIZE)}>{t("more")}</Button>
        </div>
      )}
    </>
  );
}
