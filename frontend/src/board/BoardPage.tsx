import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { type LoaderFunctionArgs, type Params, useParams, useSearchParams } from "react-router";

import { queryClient } from "../api/queries";
import { Problem } from "../shell/Failure";
import { useT as useGeneralT } from "../ui/messages";
import { close, openingQuery } from "./opening";
import type { Address } from "./server";
import { Workspace } from "./Workspace";

function addressOf(params: Params, search: URLSearchParams): Address {
  return { project: params.project!, cluster: Number(params.cluster), annotator: search.get("annotator") ?? undefined };
}

export function loader({ params, request }: LoaderFunctionArgs) {
  void queryClient.prefetchQuery(openingQuery(addressOf(params, new URL(request.url).searchParams)));
}

export default function BoardPage() {
  const say = useGeneralT();
  const [search] = useSearchParams();
  const { data: opened, error } = useQuery(openingQuery(addressOf(useParams(), search)));
  useEffect(() => opened && (() => close(opened)), [opened]);
  if (!opened) return error ? <Problem error={error} /> : <p className="loading">{say("loading")}</p>;
  return <Workspace key={JSON.stringify(opened.address)} {...opened} />;
}
