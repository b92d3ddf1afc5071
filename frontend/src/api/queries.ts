import { MutationCache, QueryClient, queryOptions } from "@tanstack/react-query";

import { toastError } from "../ui/toasts";
import { answer, api, isOutage } from "./client";

export const queryClient = new QueryClient({
  defaultOptions: {
    // "always": a server on this very machine is there even when the browser says that it is offline.
    queries: {
      networkMode: "always",
      refetchOnReconnect: true,
      retry: (failures, error) => failures < 2 && isOutage(error),
    },
    mutations: { networkMode: "always" },
  },
  mutationCache: new MutationCache({
    onError(error, _variables, _context, mutation) {
      if (!mutation.meta?.showsError && !mutation.options.onError) toastError(error);
    },
  }),
});

export const sessionQuery = queryOptions({
  queryKey: ["session"],
  queryFn: () => answer(api.GET("/api/v1/session")),
  staleTime: 60_000,
});

// The sign-in form then takes the page's place, at the same address. Last in, so first to see an answer.
api.use({
  onResponse({ response }) {
    if (response.status === 401) void queryClient.invalidateQueries(sessionQuery);
  },
});
