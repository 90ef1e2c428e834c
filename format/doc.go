// Package format reads and writes files of xiangqi games.
//
// [Read] needs no options: it finds the format and the encoding from the
// content, and streams the games, so a collection of any size takes the memory
// of one game. It reads PGN, XQF, CBR, CBL, CBF, DhtmlXQ (also within HTML),
// WXF files, lists of FENs, pasted text and its own JSON.
//
// A game that cannot be used is reported as a [*Problem], and the rest are
// still read. Of a damaged game, the legal part is kept, with warnings.
//
// A [Writer] writes PGN in any notation, XQF, DhtmlXQ, WXF, plain text and
// JSON, and says what the format could not hold.
//
// One game may have 32 MiB, 500,000 moves, 1,000 tags and variations nested
// 1,000 deep.
package format
