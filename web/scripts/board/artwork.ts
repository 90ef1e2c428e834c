// References into the sprite that internal/artwork draws.

import { imageURL, svg } from "../site/dom.ts";
import { preference } from "../site/preferences.ts";
import type { Color, Piece } from "./position.ts";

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

export function labelsURL(below: Color): string {
  const notation = preference("notation");
  return spriteURL(`labels-${notation.startsWith("chinese") ? "chinese" : notation}-${below}`);
}
