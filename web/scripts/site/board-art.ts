// References into the sprite that internal/artwork draws.

import type { Color, Piece } from "../board/position.ts";
import { imageURL, svg } from "./dom.ts";
import { type Preferences, preference } from "./preferences.ts";

export function spriteURL(id: string): string {
  return `${imageURL("sprite.svg")}#${id}`;
}

export function pieceURL({ color, kind }: Piece): string {
  return spriteURL(`${preference("pieces")}-${color}-${kind}`);
}

/** Draws a piece by itself, for use beside text. `data-piece` lets site.ts restyle it. */
export function pieceIcon(piece: Piece): SVGSVGElement {
  const art = svg("use", { href: pieceURL(piece), "data-piece": `${piece.color}-${piece.kind}` });
  return svg(
    "svg",
    { class: "piece-icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" },
    art,
  );
}

export function woodURL(): string {
  return spriteURL(preference("pieces") === "simplified" ? "board-simplified" : "board");
}

const labelsOfNotation: Record<Preferences["notation"], string> = {
  wxf: "wxf",
  chinese: "chinese",
  traditional: "chinese",
  vietnamese: "wxf",
  algebraic: "algebraic",
  winboard: "iccs",
  iccs: "iccs",
};

export function labelsURL(below: Color): string {
  return spriteURL(`labels-${labelsOfNotation[preference("notation")]}-${below}`);
}
