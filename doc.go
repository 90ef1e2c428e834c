// Package chuhe is the index of a library for xiangqi (Chinese chess). It
// exports nothing itself.
//
//   - [github.com/chuhe-xiangqi/chuhe/xiangqi] has the rules: positions, moves,
//     FEN, and the verdict on a game.
//   - [github.com/chuhe-xiangqi/chuhe/notation] reads and writes moves as players
//     do, such as C2=5 and 炮二平五.
//   - [github.com/chuhe-xiangqi/chuhe/record] holds a game with its tags,
//     comments and variations.
//   - [github.com/chuhe-xiangqi/chuhe/format] reads and writes files of records:
//     PGN, XQF and others.
//   - [github.com/chuhe-xiangqi/chuhe/diagram] draws SVG, PNG and GIF pictures.
//   - [github.com/chuhe-xiangqi/chuhe/engine] chooses moves and analyses.
//
// # Compatibility
//
// What these packages export stays in every later release. Structs may gain
// fields, so write their literals with field names. Lists of constants may
// grow, so give a switch a default. The English texts of errors and verdicts,
// and the engine's choice of move, may change.
package chuhe
