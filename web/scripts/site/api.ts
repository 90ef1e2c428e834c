// The client of /api/v1. Paths are given without that prefix.

import { language, t } from "./i18n.ts";

const prefix = "/api/v1";

/** An RFC 9457 problem document, with whatever members the route adds. */
export interface Problem {
  status: number;
  title?: string;
  detail?: string;
  code?: string;
  [member: string]: unknown;
}

/** A failed request. Its message is fit to show. Status 0 means that no answer came. */
export class ApiError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.detail ?? t("site.failed"));
    this.problem = problem;
  }
}

type Query = Record<string, string | number | boolean | undefined>;

/** Returns the address of an API route, leaving out parameters that are undefined or empty. */
export function apiURL(path: string, query: Query = {}): string {
  const address = new URL(prefix + path, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== "") {
      address.searchParams.set(name, String(value));
    }
  }
  return address.href;
}

export function get<Reply>(path: string, query: Query = {}, signal?: AbortSignal): Promise<Reply> {
  return request("GET", apiURL(path, query), undefined, signal);
}

/** Sends JSON, or a file or form as it is. A visitor with no session first becomes a guest. */
export async function send<Reply>(
  method: "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Reply> {
  try {
    return await request<Reply>(method, apiURL(path), body, signal);
  } catch (error) {
    if (!(error instanceof ApiError && error.problem.status === 401) || hasSession()) {
      throw error;
    }
    await ensureSession();
    return request<Reply>(method, apiURL(path), body, signal);
  }
}

export function post<Reply>(path: string, body: object = {}, signal?: AbortSignal): Promise<Reply> {
  return send("POST", path, body, signal);
}

/** Reports whether the visitor is a guest or a member, rather than a stranger. */
export function hasSession(): boolean {
  return document.documentElement.dataset.session === "true";
}

/** Reports whether the visitor is signed in to an account. */
export function isMember(): boolean {
  return document.documentElement.dataset.member === "true";
}

let becomingGuest: Promise<void> | undefined;

/** Makes a stranger a guest. Call it before an action that is known to need a player. */
export function ensureSession(): Promise<void> {
  if (hasSession()) {
    return Promise.resolve();
  }
  becomingGuest ??= becomeGuest().finally(() => {
    becomingGuest = undefined;
  });
  return becomingGuest;
}

async function becomeGuest(): Promise<void> {
  await request("POST", apiURL("/guests"), {});
  document.documentElement.dataset.session = "true";
}

async function request<Reply>(
  method: string,
  address: string,
  body?: object,
  signal?: AbortSignal,
): Promise<Reply> {
  const headers = new Headers({ "Accept-Language": language });
  const init: RequestInit = { method, headers, signal };
  if (body instanceof Blob || body instanceof FormData) {
    init.body = body;
  } else if (body) {
    headers.set("Content-Type", "application/json");
    init.body = JSON.stringify(body);
  }

  let response: Response;
  let text: string;
  try {
    response = await fetch(address, init);
    text = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new ApiError({ status: 0, detail: t("site.unreachable") });
  }
  if (!response.ok) {
    const isProblem = response.headers.get("Content-Type")?.includes("json");
    throw new ApiError({ ...(isProblem ? JSON.parse(text) : {}), status: response.status });
  }
  return (text === "" ? undefined : JSON.parse(text)) as Reply;
}
