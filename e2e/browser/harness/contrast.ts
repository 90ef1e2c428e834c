// Measures a board's contrast as WCAG's ratio of luminances, from 1 to 21.

import type { Locator } from "@playwright/test";

/** A box in the board's own units, where the top left point is (50, 50) and the pitch is 100. */
export type Box = [x: number, y: number, width: number, height: number];

/** Photographs a board, and returns the contrast of the lightest and darkest pixels in each box. */
export async function contrastIn(
  board: Locator,
  boxes: Record<string, Box>,
): Promise<Record<string, number>> {
  const png = (await board.screenshot({ animations: "disabled" })).toString("base64");
  return board.page().evaluate(measure, { png, boxes });
}

async function measure({ png, boxes }: { png: string; boxes: Record<string, Box> }) {
  const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
  if (!canvas) {
    throw new Error("the browser has no canvas");
  }
  canvas.drawImage(picture, 0, 0);

  const linear = (channel = 0) => {
    const value = channel / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  const scale = picture.width / 960;
  const ratios: Record<string, number> = {};
  for (const [name, [x, y, width, height]] of Object.entries(boxes)) {
    const [left, top] = [(x + 30) * scale, (y + 50) * scale];
    const { data } = canvas.getImageData(left, top, width * scale, height * scale);
    const luminances: number[] = [];
    for (let i = 0; i < data.length; i += 4) {
      const [red, green, blue] = data.subarray(i, i + 3);
      luminances.push(0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue));
    }
    ratios[name] = (Math.max(...luminances) + 0.05) / (Math.min(...luminances) + 0.05);
  }
  return ratios;
}
