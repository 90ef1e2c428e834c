// References into the sprite that internal/artwork draws.

import type { Color, Piece } from "../board/position.ts";
import { imageURL, svg } from "./dom.ts";
import { type Preferences, preference } from "./preferences.ts";

export function spriteURL(id: string): string {
  return `${imageURL("sprite.svg")}#${id}`;
}

/** Draws a piece centred on the origin. `data-piece` lets the page restyle it with its set. */
export function pieceArt(piece: Piece): SVGUseElement {
  const name = `${piece.color}-${piece.kind}`;
  return svg("use", { href: spriteURL(`${preference("pieces")}-${name}`), "data-piece": name });
}

/** Draws a piece by itself, for use beside text. */
export function pieceIcon(piece: Piece): SVGSVGElement {
  const attributes = { class: "piece-icon", viewBox: "-50 -50 100 100", "aria-hidden": "true" };
  return svg("svg", attributes, pieceArt(piece));
}

export function woodURL(): string {
  return spriteURL(preference("pieces") === "simplified" ? "board-simplified" : "board");
}

const labelsOfNotation: Record<Preferences["notation"], string> = {
  wxf: "wxf",
  chinese: "chinese",
  traditional: "chinese",
  algebraic: "algebraic",
  winboard: "iccs",
  iccs: "iccs",
};

export function labelsURL(below: Color): string {
  return spriteURL(`labels-${labelsOfNotation[preference("notation")]}-${below}`);
}
