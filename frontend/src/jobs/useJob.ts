import { skipToken, useQuery } from "@tanstack/react-query";
import { useEffect, useEffectEvent } from "react";

import { answer, api, type Schemas } from "../api/client";

export type Job = Schemas["JobOut"];

export function isActive(job: Job | undefined): boolean {
  return job?.state === "queued" || job?.state === "running";
}

/** Follows a job until it ends, and then calls `onEnd` once, whatever its state. */
export function useJob(id: number | null | undefined, onEnd?: (job: Job) => void): Job | undefined {
  const { data: job } = useQuery({
    queryKey: ["job", id],
    queryFn: id == null ? skipToken : () => answer(api.GET("/api/v1/jobs/{job}", { params: { path: { job: id } } })),
    // Short jobs are seen to end at once, and long ones cost little.
    refetchInterval: ({ state }) => (!state.data || isActive(state.data)) && Math.min(100 * (state.dataUpdateCount + state.errorUpdateCount + 1), 1000),
  });
  const ended = useEffectEvent((finished: Job) => onEnd?.(finished));
  useEffect(() => {
    if (job && !isActive(job)) ended(job);
  }, [job]);
  return job;
}
