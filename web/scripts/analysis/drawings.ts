// Arrows and rings. They are kept in comments as PGN's [%cal …] and [%csl …] commands, so every
// format that has comments carries them. A drawing is a colour's letter and a move or a point.

import type { Arrow, Mark, Tone } from "../board/board.ts";
import type { Square } from "../board/position.ts";

const letterOfTone: Record<Tone, string> = { green: "G", red: "R", blue: "B", gold: "Y" };
const tones = Object.keys(letterOfTone) as Tone[];

const command = /\s*\[%c[as]l ((?:[GRBY](?:[a-i]\d){1,2},?)+)\]/g;

interface Annotated {
  comment: string;
  drawings: string[];
}

export function splitDrawings(text: string): Annotated {
  const drawings = [...text.matchAll(command)].flatMap(([, list = ""]) => list.split(","));
  const comment = drawings.length > 0 ? text.replace(command, "").trim() : text;
  return { comment, drawings: drawings.filter(Boolean) };
}

export function joinDrawings({ comment, drawings }: Annotated): string {
  const write = (name: string, list: string[]) => (list.length > 0 ? `[%${name} ${list}]` : "");
  const rings = write("csl", drawings.filter(isRing));
  const arrows = write("cal", drawings.filter(isArrow));
  return [comment, rings, arrows].filter(Boolean).join(" ");
}

/** Adds a drawing, recolours it, or removes it if it is there in that colour already. */
export function toggleDrawing(drawings: string[], from: Square, to: Square, tone: Tone): string[] {
  const place = from === to ? from : from + to;
  const drawn = letterOfTone[tone] + place;
  const others = drawings.filter((each) => each.slice(1) !== place);
  return drawings.includes(drawn) ? others : [...others, drawn];
}

export function arrowsOf(drawings: string[]): Arrow[] {
  return drawings.filter(isArrow).map((each) => ({ move: each.slice(1), tone: toneOf(each) }));
}

export function ringsOf(drawings: string[]): Mark[] {
  const ring = (each: string): Mark => ({
    square: each.slice(1),
    shape: "ring",
    tone: toneOf(each),
  });
  return drawings.filter(isRing).map(ring);
}

function isRing(drawing: string): boolean {
  return drawing.length === "Ge2".length;
}

function isArrow(drawing: string): boolean {
  return !isRing(drawing);
}

function toneOf(drawing: string): Tone | undefined {
  return tones.find((tone) => drawing.startsWith(letterOfTone[tone]));
}
