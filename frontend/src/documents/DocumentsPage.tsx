import { keepPreviousData, queryOptions, useQuery } from "@tanstack/react-query";
import { Link, type LoaderFunctionArgs, useLocation, useNavigate, useSearchParams } from "react-router";

import { answer, api } from "../api/client";
import { queryClient } from "../api/queries";
import { handOver, useDroppedFiles } from "../exchange/dropping";
import { projectPath, useProject } from "../shell/project";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";
import { Empty, Loaded } from "../ui/notices";
import { Page } from "../ui/Page";
import { Pager } from "../ui/Pager";
import { useDraft } from "../ui/useDraft";
import { DocumentTable } from "./DocumentTable";
import { useT } from "./messages";

const PAGE_SIZE = 50;

function documentsQuery(project: string, search: URLSearchParams) {
  const query = {
    title: search.get("title") ?? undefined,
    annotator: search.get("annotator") ?? undefined,
    cluster: Number(search.get("cluster")) || undefined,
    after: Number(search.get("after")) || undefined,
    limit: PAGE_SIZE,
  };
  return queryOptions({
    queryKey: ["documents", project, query],
    queryFn: ({ signal }) =>
      answer(api.GET("/api/v1/projects/{project}/documents", { params: { path: { project }, query }, signal })),
    placeholderData: keepPreviousData,
  });
}

export function loader({ params, request }: LoaderFunctionArgs) {
  void queryClient.prefetchQuery(documentsQuery(params.project!, new URL(request.url).searchParams));
}

export default function DocumentsPage() {
  const t = useT();
  const project = useProject();
  const [search, setSearch] = useSearchParams();
  // Pages go by key, so the way back is the list of keys that led here.
  const earlier: string[] = useLocation().state?.earlier ?? [];
  const [title, setTitle] = useDraft(search.get("title") ?? "");
  const documents = useQuery(documentsQuery(project.name, search));
  const navigate = useNavigate();
  const isAdmin = project.role === "admin";
  useDroppedFiles(isAdmin, (files) => {
    handOver(files);
    void navigate(projectPath(project.name, "import"));
  });

  function change(values: Record<string, string>, options?: Parameters<typeof setSearch>[1]) {
    const merged = Object.entries({ ...Object.fromEntries(search), after: "", ...values });
    setSearch(Object.fromEntries(merged.filter(([, value]) => value)), options);
  }

  const rows = documents.data?.results ?? [];
  const cluster = search.get("cluster");
  const isEmpty = documents.data && !documents.isPlaceholderData && rows.length === 0 && search.size === 0 && !title;
  const first = earlier.length * PAGE_SIZE;
  const actions = (
    <>
      {!isEmpty && (
        <Link className="button" to={projectPath(project.name, "export")}>
          {t("export")}
        </Link>
      )}
      {isAdmin && (
        <Link className="button primary" to={projectPath(project.name, "import")}>
          {t("upload")}
        </Link>
      )}
    </>
  );
  return (
    <Page title={t("documents")} actions={actions}>
      {isEmpty ? (
        <Empty title={t("none")}>
          <p>{t(isAdmin ? "noneAdmin" : "noneOthers")}</p>
        </Empty>
      ) : (
        <>
          <div className="row">
            <TextField
              type="search"
              size={32}
              label={t("filter")}
              placeholder={t("filter")}
              hideLabel
              value={title}
              onChange={({ target }) => {
                setTitle(target.value);
                change({ title: target.value }, { replace: true });
              }}
            />
            {cluster && (
              <>
                <Button onClick={() => change({ cluster: "" })}>{t("allClusters")}</Button>
                <Link to={projectPath(project.name, "clusters", cluster, "concepts")}>{t("board")}</Link>
              </>
            )}
          </div>
          <Loaded query={documents}>
            {() => (rows.length ? <DocumentTable rows={rows} annotator={search.get("annotator")} /> : <Empty title={t("noMatch")} />)}
          </Loaded>
          <Pager
            label={t("documents")}
            position={search.has("after") && !first ? "…" : `${first + 1}–${first + rows.length}`}
            onPrevious={
              search.has("after") && (() => change({ after: earlier.at(-1) ?? "" }, { state: { earlier: earlier.slice(0, -1) } }))
            }
            onNext={
              Boolean(documents.data?.next) &&
              (() => {
                if (documents.isPlaceholderData) return;
                change({ after: String(rows.at(-1)!.number) }, { state: { earlier: [...earlier, search.get("after") ?? ""] } });
                scrollTo(0, 0);
              })
            }
          />
        </>
      )}
    </Page>
  );
}
