import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Site } from "./site.ts";

/** Each opening's results for the opponent, as w, d or l, and its moves. */
const habits = {
  red: [
    ["wwwdwlwd", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 h7i7"],
    ["wdww", "g0e2 h7d7 h0g2 h9g7"],
    ["wl", "c3c4 b7c7"],
  ],
  black: [
    ["wdwdwwd", "h2e2 h9g7 h0g2 i9h9 i0h0 b9c7 c3c4 g6g5 h0h6 g7f5"],
    ["lldll", "c3c4 b7c7 h2e2 c9e7"],
    ["dwd", "g0e2 g6g5"],
  ],
} as const;

/** Imports 29 games of a player who, as Black, scores badly against the soldier opening. */
export function importOpponent(site: Site, name: string): void {
  const records: string[] = [];
  for (const side of ["red", "black"] as const) {
    const [win, loss] = side === "red" ? ["1-0", "0-1"] : ["0-1", "1-0"];
    for (const [outcomes, moves] of habits[side]) {
      for (const [at, outcome] of [...outcomes].entries()) {
        const other = `club-player-${records.length + 1}`;
        const tags = {
          Red: side === "red" ? name : other,
          Black: side === "red" ? other : name,
          Date: `${2018 + at}.03.14`,
          Result: { w: win, l: loss }[outcome] ?? "1/2-1/2",
        };
        const head = Object.entries(tags).map(([tag, value]) => `[${tag} "${value}"]\n`);
        records.push(`${head.join("")}\n${moves}\n`);
      }
    }
  }
  const file = join(site.folder, "opponent.pgn");
  writeFileSync(file, records.join("\n"));
  site.run("import", file);
}
