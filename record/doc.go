// Package record holds a game as it is kept in a file: tags, a starting
// position, a result, and a tree of moves with comments and variations.
// Package [github.com/chuhe-xiangqi/chuhe/format] reads and writes records.
//
// A record is history. Its moves obey the rules of movement, but they may go
// on past a repetition or the move limit, and its result is the one that was
// written down, whatever the board says. [Game.Replay] gives the
// [xiangqi.Game] at its end, to judge it or to pass it to the engine.
//
// To record a game that was played:
//
//	game := record.New(played.Start(), played.Moves()...)
//	game.Result = played.Verdict().Result
//	game.Tags.Set("Red", "red-player")
package record
