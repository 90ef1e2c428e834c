// Where a piece might go next turn. Blockers are ignored, since the reply may remove them; the
// premove is checked against the legal moves when its turn comes.

import { fileOf, files, type Piece, rankOf, ranks, type Square, squareAt } from "./position.ts";

const lastHomeRank = 4;
const lastPalaceRank = 2;
const palaceFiles = [3, 4, 5];

export function premoveTargets(piece: Piece, from: Square): Square[] {
  const targets: Square[] = [];
  for (let file = 0; file < files; file++) {
    for (let rank = 0; rank < ranks; rank++) {
      const to = squareAt(file, rank);
      if (to && to !== from && hasShape(piece, from, to)) {
        targets.push(to);
      }
    }
  }
  return targets;
}

function hasShape(piece: Piece, from: Square, to: Square): boolean {
  const ownRank = (square: Square) =>
    piece.color === "red" ? rankOf(square) : ranks - 1 - rankOf(square);
  const across = Math.abs(fileOf(to) - fileOf(from));
  const forward = ownRank(to) - ownRank(from);
  const along = Math.abs(forward);
  const inPalace = palaceFiles.includes(fileOf(to)) && ownRank(to) <= lastPalaceRank;

  switch (piece.kind) {
    case "general":
      return inPalace && across + along === 1;
    case "advisor":
      return inPalace && across === 1 && along === 1;
    case "elephant":
      return ownRank(to) <= lastHomeRank && across === 2 && along === 2;
    case "horse":
      return across * along === 2;
    case "chariot":
    case "cannon":
      return across === 0 || along === 0;
    case "soldier":
      return across + along === 1 && (forward === 1 || (along === 0 && ownRank(to) > lastHomeRank));
  }
}
