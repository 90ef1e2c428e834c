import type { CardKeys, CardOrder, CardSet, LiveList, NamePlan, PastedNames } from "#api";
import { post } from "../site/api.ts";

interface CardRoutes {
  plan(body: PastedNames): Promise<NamePlan>;
  make(body: CardOrder): Promise<CardSet>;
  draw(body: CardKeys): Promise<LiveList>;
}

/** Returns the routes of a class's coach, or with no class those of an organiser. */
export function cardRoutes(id: string | undefined): CardRoutes {
  if (id === undefined) {
    return {
      plan: (body) => post("/admin/cards/plan", { body }),
      make: (body) => post("/admin/cards", { body }),
      draw: (body) => post("/pages/cards", { body }),
    };
  }
  const path = { id };
  return {
    plan: (body) => post("/classes/{id}/cards/plan", { path, body }),
    make: (body) => post("/classes/{id}/cards", { path, body }),
    draw: (body) => post("/pages/classes/{id}/cards", { path, body }),
  };
}
