// What each route takes and answers, picked out of the types that are generated from Go.

import type { paths, Sockets } from "#api";

export type Method = "get" | "post" | "put" | "patch" | "delete";

/** The routes that have a method, as the OpenAPI document writes them: "/games/{id}". */
export type Route<M extends Method> = {
  [R in keyof paths]: paths[R][M] extends { responses: unknown } ? R : never;
}[keyof paths];

/** The values for a route's placeholders and for its query. */
export type Address<M extends Method, R extends keyof paths> = AddressOf<paths[R][M]>;

export type Query<M extends Method, R extends keyof paths> = NonNullable<Address<M, R>["query"]>;

/** All that a request is made of. */
type Options<M extends Method, R extends keyof paths> = Address<M, R> &
  BodyOf<paths[R][M]> & { signal?: AbortSignal };

/** The options as a function's last argument, which may be left out if a route requires none. */
export type OptionsArgument<M extends Method, R extends keyof paths> =
  Record<string, never> extends Options<M, R> ? [Options<M, R>?] : [Options<M, R>];

export type Reply<M extends Method, R extends keyof paths> = ReplyOf<paths[R][M]>;

export type SocketRoute = keyof Sockets;
export type ServerMessage<R extends SocketRoute> = Sockets[R]["sent"];
export type ClientMessage<R extends SocketRoute> = Sockets[R] extends { received: infer Message }
  ? Message
  : never;

type AddressOf<Operation> = Operation extends {
  parameters: infer Parts extends { path?: unknown; query?: unknown };
}
  ? Pick<Parts, "path" | "query">
  : never;

type BodyOf<Operation> = Operation extends { requestBody: infer Body }
  ? { body: Content<Body> }
  : { body?: Operation extends { requestBody?: infer Body } ? Content<Body> : never };

type ReplyOf<Operation> = Operation extends {
  responses: { 200: infer Answer } | { 201: infer Answer };
}
  ? Content<Answer>
  : undefined;

type Content<Message> = Message extends { content: infer Forms }
  ? Forms extends { "application/json": infer Value }
    ? Value
    : Blob
  : never;
