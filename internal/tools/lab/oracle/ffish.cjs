// Answers each line "MOVE FEN" with what ffish makes of the position, as one line of JSON.
// ffish numbers the ranks from 1; this script reads and writes ICCS, which starts at 0.
const readline = require("node:readline");

// With fetch defined, ffish takes Node for a browser and cannot load its own code.
globalThis.fetch = undefined;
const ffish = require("ffish");

function shiftRanks(moves, step) {
  return moves.replace(/\d+/g, (rank) => Number(rank) + step);
}

function describe(board, line) {
  const [move, ...fen] = line.split(" ");
  board.setFen(fen.join(" "));
  const legal = shiftRanks(board.legalMoves(), -1).split(" ").filter(Boolean);
  const check = board.isCheck();
  if (legal.includes(move)) {
    board.push(shiftRanks(move, 1));
  }
  const [placement] = board.fen().split(" ");
  return { legal: legal.sort().join(" "), check, after: placement };
}

ffish.onRuntimeInitialized = () => {
  const board = new ffish.Board("xiangqi");
  readline.createInterface({ input: process.stdin }).on("line", (line) => {
    console.log(JSON.stringify(describe(board, line)));
  });
};
