// Package format reads and writes files of xiangqi games.
//
// [Read] needs no options: it finds the format and the encoding from the
// content, and streams the games, so a collection of any size takes the memory
// of one game. It reads PGN, XQF, CBR, CBL, CBF, DhtmlXQ (also within HTML),
// WXF files, lists of FENs, pasted text and its own JSON.
//
// To convert a file, write each game that is read:
//
//	writer, err := format.NewWriter(out, format.WriteOptions{Format: format.PGN, Notation: notation.WXF})
//	...
//	for entry, err := range format.Read(in, format.ReadOptions{}) {
//		...
//		losses, err := writer.Write(entry.Game)
//		...
//	}
//
// A game that cannot be used is reported as a [*Problem], and the rest are
// still read. Of a damaged game, the legal part is kept, with warnings.
//
// A [Writer] writes PGN in any notation, XQF, DhtmlXQ, WXF, plain text and
// JSON, and says what the format could not hold.
//
// One game may have 32 MiB, 500,000 moves, 1,000 tags and variations nested
// 1,000 deep. Games are those of package [github.com/chuhe-xiangqi/chuhe/record].
package format
