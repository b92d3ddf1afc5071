import createClient from "openapi-fetch";

import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

/** The server answered, and said no. Any other error from a call means that it was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly detail: string,
  ) {
    super(detail);
  }
}

/** Trouble that may pass by itself. */
export function isOutage(error: unknown): boolean {
  return Boolean(error) && !(error instanceof ApiError && error.status < 500);
}

export function csrfHeader(): Record<string, string> {
  return { "X-CSRFToken": /(?:^|; )samenloop_csrf=([^;]*)/.exec(document.cookie)?.[1] ?? "" };
}

/** A proxy's errors are not JSON. */
export async function errorOf(response: Response): Promise<ApiError> {
  const body: { detail?: string } | null = await response.json().catch(() => null);
  return new ApiError(response.status, body?.detail ?? `${response.status} ${response.statusText}`);
}

/** The server puts a workspace's first answers in the page. Each is good for one call. */
function answerInPage({ url }: Request): Response | undefined {
  for (const element of document.querySelectorAll<HTMLElement>("script[data-answers]")) {
    if (new URL(element.dataset.answers!, url).href !== url) continue;
    element.remove();
    return new Response(element.textContent);
  }
}

/** Throws an `ApiError` for every status that is not a success. */
export const api = createClient<paths>({ baseUrl: globalThis.location?.origin });

api.use({
  onRequest({ request }) {
    if (request.method === "GET") return answerInPage(request);
    for (const [name, value] of Object.entries(csrfHeader())) request.headers.set(name, value);
  },
  async onResponse({ response }) {
    if (!response.ok) throw await errorOf(response);
  },
});

/** The body of a call's answer: `await answer(api.GET(...))`. */
export async function answer<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}
