"use client";
import { QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { leaveForSignIn } from "./addresses";
import { ApiError } from "./api";

function createClient(): QueryClient {
  return new QueryClient({
    queryCache: new QueryCache({
      onError: (error) => {
        if (error instanceof ApiError && error.status === 401) {
          leaveForSignIn(location.pathname + location.search);
        }
      },
    }),
    defaultOptions: {
      // The live connection refetches everything when it returns, so a failure is shown at once.
      queries: { retry: false, networkMode: "always" },
      // By default a change made offline waits and is sent later; a decision must not.
      mutations: { networkMode: "always" },
    },
  });
}

export function QueryProvider({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createClient);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
