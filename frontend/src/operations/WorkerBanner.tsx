import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { useT } from "./messages";

/** Nothing while every queue has a worker. */
export function WorkerBanner() {
  const t = useT();
  const { data } = useQuery({
    queryKey: ["workers"],
    queryFn: () => answer(api.GET("/api/v1/workers")),
    refetchInterval: ({ state }) => (state.data?.unserved.length ? 3000 : 60_000),
    staleTime: 60_000,
  });
  if (!data?.unserved.length) return null;
  return (
    <p className="banner warning" role="status">
      <strong>{t("unserved", { queues: data.unserved.map((queue) => t(queue)).join("; ") })}</strong> {t("unservedMeans")}
    </p>
  );
}
