// The client of /api/v1. A route is named without that prefix, and decides the types of the rest.

import type { Problem } from "#api";
import { language, t } from "./i18n.ts";
import type { Address, OptionsArgument, Reply, Route } from "./routes.ts";

const prefix = "/api/v1";

/** A problem document, or as much of one as a lost connection or a proxy leaves. */
type Failure = Partial<Problem> & Pick<Problem, "status">;

/** A failed request. Its message is fit to show. Status 0 means that no answer came. */
export class ApiError extends Error {
  readonly problem: Failure;

  constructor(problem: Failure) {
    super(problem.detail ?? t("site.failed"));
    this.problem = problem;
  }
}

export interface AnyAddress {
  path?: Record<string, string | number>;
  query?: Record<string, unknown>;
}

interface AnyOptions extends AnyAddress {
  body?: object;
  signal?: AbortSignal;
}

/** Fills in a route's placeholders, and adds the parameters that are not undefined or empty. */
export function fillRoute(route: string, { path = {}, query = {} }: AnyAddress): string {
  const filled = route.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(path[name] ?? ""));
  const address = new URL(prefix + filled, location.href);
  for (const [name, value] of Object.entries(query)) {
    // A list is written with commas between.
    const text = String(value ?? "");
    if (text !== "") {
      address.searchParams.set(name, text);
    }
  }
  return address.href;
}

/** Returns the address of a route, for a link. */
export function apiURL<R extends Route<"get">>(route: R, address: Address<"get", R>): string {
  return fillRoute(route, address as AnyAddress);
}

export function get<R extends Route<"get">>(
  route: R,
  ...[options]: OptionsArgument<"get", R>
): Promise<Reply<"get", R>> {
  return request("GET", route, options as AnyOptions);
}

export function post<R extends Route<"post">>(
  route: R,
  ...[options]: OptionsArgument<"post", R>
): Promise<Reply<"post", R>> {
  // Untyped, because the union of every route's options is too large for the compiler.
  const given: unknown = options;
  const { body = {}, ...rest } = (given ?? {}) as AnyOptions;
  return write("POST", route, { ...rest, body });
}

export function put<R extends Route<"put">>(
  route: R,
  ...[options]: OptionsArgument<"put", R>
): Promise<Reply<"put", R>> {
  return write("PUT", route, options as AnyOptions);
}

export function patch<R extends Route<"patch">>(
  route: R,
  ...[options]: OptionsArgument<"patch", R>
): Promise<Reply<"patch", R>> {
  return write("PATCH", route, options as AnyOptions);
}

export function del<R extends Route<"delete">>(
  route: R,
  ...[options]: OptionsArgument<"delete", R>
): Promise<Reply<"delete", R>> {
  return write("DELETE", route, options as AnyOptions);
}

/** Makes a request that needs a player. A visitor with no session first becomes a guest. */
async function write<Answer>(method: string, route: string, options?: AnyOptions): Promise<Answer> {
  try {
    return await request<Answer>(method, route, options);
  } catch (error) {
    if (hasSession() || !wantsGuest(error, route)) {
      throw error;
    }
    await ensureSession();
    return request<Answer>(method, route, options);
  }
}

/** A ban leaves its browser a stranger, who may be a guest but cannot sign in that way. */
function wantsGuest(error: unknown, route: string): boolean {
  const problem = error instanceof ApiError ? error.problem : undefined;
  return problem?.status === 401 || (problem?.code === "banned" && route !== "/sessions");
}

/** Reports whether the visitor is a guest or a member, rather than a stranger. */
export function hasSession(): boolean {
  return document.documentElement.dataset.session === "true";
}

/** Reports whether the visitor is signed in to an account. */
export function isMember(): boolean {
  return document.documentElement.dataset.member === "true";
}

const sessionListeners: (() => void)[] = [];

/** Calls `listener` now, or when a stranger becomes a guest. It makes nobody a guest. */
export function onSession(listener: () => void): void {
  if (hasSession()) {
    listener();
  } else {
    sessionListeners.push(listener);
  }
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
  await request("POST", "/guests" satisfies Route<"post">, { body: {} });
  document.documentElement.dataset.session = "true";
  for (const listener of sessionListeners.splice(0)) {
    listener();
  }
}

/** Sends a body as JSON, or a file or form as it is. */
async function request<Answer>(
  method: string,
  route: string,
  { body, signal, ...address }: AnyOptions = {},
): Promise<Answer> {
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
    response = await fetch(fillRoute(route, address), init);
    text = await response.text();
  } catch (error) {
    throw signal?.aborted ? error : new ApiError({ status: 0, detail: t("site.unreachable") });
  }
  if (!response.ok) {
    const isProblem = response.headers.get("Content-Type")?.includes("json");
    throw new ApiError({ ...(isProblem ? JSON.parse(text) : {}), status: response.status });
  }
  return (text === "" ? undefined : JSON.parse(text)) as Answer;
}
