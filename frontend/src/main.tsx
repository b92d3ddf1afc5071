import "./styles/fonts.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";

import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createBrowserRouter } from "react-router";
import { RouterProvider } from "react-router/dom";

import { queryClient } from "./api/queries";
import { routes } from "./routes";
import { Toasts } from "./ui/toasts";

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      {/* In a transition, React would draw a new page in slices, with a pause after each. */}
      <RouterProvider router={createBrowserRouter(routes)} useTransitions={false} />
      <Toasts />
    </QueryClientProvider>
  </StrictMode>,
);
