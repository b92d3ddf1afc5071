import { useQuery } from "@tanstack/react-query";
import { createContext, use } from "react";
import { Outlet } from "react-router";

import type { Schemas } from "../api/client";
import { queryClient, sessionQuery } from "../api/queries";
import { SignInPage } from "../signin/SignInPage";
import { Problem } from "./Failure";

type SignedIn = Schemas["Session"] & { user: string };

const SessionContext = createContext<Schemas["Session"] | null>(null);

export function useSession(): SignedIn {
  return use(SessionContext) as SignedIn;
}

export function loadSession() {
  return queryClient.prefetchQuery(sessionQuery);
}

/** Whatever the address, someone who is not signed in sees the form there, and then the page itself. */
export function SessionGate() {
  const { data, error } = useQuery(sessionQuery);
  if (!data) return error && <Problem error={error} />;
  if (data.user === null) return <SignInPage />;
  return (
    <SessionContext value={data}>
      <Outlet key={data.user} />
    </SessionContext>
  );
}
