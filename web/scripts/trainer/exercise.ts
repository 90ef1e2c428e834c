// What the trainer asks of the server.

import type { ExerciseView } from "#api";
import type { Move } from "../board/position.ts";
import { get, post } from "../site/api.ts";
import { preference } from "../site/preferences.ts";

export type View = ExerciseView;

/** The part of a view that the trainer shows. */
export type Standing = Omit<View, "set" | "token" | "progress">;

/** Each request names the view that it follows, and must be safe to send twice. */
export interface Exercise<V extends Standing = View> {
  open(): Promise<V>;
  move(view: V, move: Move): Promise<V>;
  hint(view: V): Promise<V>;
  solution(view: V): Promise<V>;
  restart?(view: V): Promise<V>;
  read?(view: V): Promise<V>;
}

/** Returns an item of a set. Opening it makes nobody a guest. */
export function itemOf(set: string, item: string): Exercise {
  const address = () => ({ path: { set, item }, query: { notation: preference("notation") } });
  const command = ({ token }: View) => ({ ...address(), body: { token } });
  return {
    open: () => get("/sets/{set}/items/{item}", address()),
    move: ({ token }, move) =>
      post("/sets/{set}/items/{item}/moves", { ...address(), body: { token, move } }),
    hint: (view) => post("/sets/{set}/items/{item}/hint", command(view)),
    solution: (view) => post("/sets/{set}/items/{item}/solution", command(view)),
    restart: (view) => post("/sets/{set}/items/{item}/restart", command(view)),
    read: (view) => post("/sets/{set}/items/{item}/read", command(view)),
  };
}

export function isOver({ status }: Standing): boolean {
  return status === "solved" || status === "shown";
}
