import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { type LoaderFunctionArgs, type Params, useParams, useSearchParams } from "react-router";

import { PracticeAside } from "../practice/PracticeAside";
import { Problem } from "../shell/Failure";
import { useProject } from "../shell/project";
import { useSession } from "../shell/SessionGate";
import { Editor } from "./Editor";
import styles from "./editor.module.css";
import { documentQuery, type OpenDocument, prefetchDocument, sendLeftovers } from "./opening/document";
import { useNeighbours } from "./opening/neighbours";
import { ArticleList } from "./panels/ArticleList";

function placeOf(params: Params, search: URLSearchParams) {
  return {
    project: params.project!,
    document: Number(params.document),
    annotator: search.get("annotator") || undefined,
  };
}

export function loader({ params, request }: LoaderFunctionArgs) {
  return prefetchDocument(placeOf(params, new URL(request.url).searchParams));
}

export default function EditorPage() {
  const [search] = useSearchParams();
  const { data, error } = useQuery({
    ...documentQuery({ ...placeOf(useParams(), search), user: useSession().user }),
    retryOnMount: false,
  });
  return data ? <Workspace opened={data} search={search} /> : error && <Problem error={error} />;
}

/** The list stays as it is while the articles change. */
function Workspace({ opened, search }: { opened: OpenDocument; search: URLSearchParams }) {
  const neighbours = useNeighbours(opened, useProject().complex_events);
  useEffect(() => sendLeftovers(opened.address.user), [opened]);
  return (
    // A click on a button leaves the keyboard with the article, where Enter and Space have their own meaning.
    <div
      className={styles.workspace}
      onMouseDown={(event) => (event.target as Element).closest("button") && event.preventDefault()}
    >
      <Editor key={`${opened.about.number}?${search}`} opened={opened} neighbours={neighbours} search={search} />
      {opened.about.practice ? <PracticeAside opened={opened} /> : <ArticleList neighbours={neighbours} />}
    </div>
  );
}
