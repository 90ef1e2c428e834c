// Which games the explorer counts, and how that is kept in the address.

import { keepInQuery, readQuery } from "../site/address.ts";
import { t } from "../site/i18n.ts";
import type { Query } from "../site/routes.ts";

/** A field that asks for nothing is undefined. */
export type Filter = Pick<Query<"get", "/explorer">, "player" | "side" | "from" | "to" | "source">;

/** Reads the fields from wherever they are, and ignores what the dialog could not have set. */
export function readFilter(read: (name: keyof Filter) => string | null): Filter {
  const text = (name: keyof Filter) => read(name)?.trim() || undefined;
  const player = text("player");
  const side = (["red", "black"] as const).find((each) => each === read("side"));
  const source = (["imported", "site"] as const).find((each) => each === read("source"));
  return { player, side: player ? side : undefined, from: text("from"), to: text("to"), source };
}

/**
 * In a page's address `side` is the side at the bottom of the board, so the player's is `as`. A
 * link that has no `as` means both by `side`.
 */
export function addressedFilter(): Filter {
  return readFilter((name) => (name === "side" && readQuery("as")) || readQuery(name));
}

export function keepFilter({ player = "", side, from = "", to = "", source }: Filter): void {
  keepInQuery({ player, as: player && (side ?? "any"), from, to, source: source ?? "" });
}

export function isNarrowed(filter: Filter): boolean {
  return Object.values(filter).some(Boolean);
}

export function describeFilter({ player, side, from, to, source }: Filter): string {
  const parts = [
    player,
    side && t(`filter.as.${side}`),
    describeDates(from, to),
    source && t(`library.source.${source}`),
  ];
  return parts.filter(Boolean).join(" · ");
}

function describeDates(from?: string, to?: string): string | undefined {
  if (from && to) {
    return from === to ? from : `${from} – ${to}`;
  }
  if (from) {
    return t("filter.since", { Date: from });
  }
  return to && t("filter.until", { Date: to });
}

/** The library's search for the same games, among those that reached a position. */
export function searchAddress(filter: Filter, fen: string): string {
  const fields = { ...filter, exact: filter.player && "true", fen };
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) {
    if (value) {
      search.set(name, value);
    }
  }
  return `/library?${search}`;
}
