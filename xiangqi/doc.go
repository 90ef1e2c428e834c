// Package xiangqi holds the rules of xiangqi (Chinese chess).
//
// A [Position] knows how the pieces move. A [Game] adds a history and a
// [RuleSet], and judges repetition, the move limit and dead positions as an
// arbiter would. To judge a game, play its moves and ask for the [Verdict]:
//
//	game := xiangqi.NewGame(start, xiangqi.Rules{Set: xiangqi.WXF})
//	for _, text := range moves {
//		move, err := xiangqi.ParseMove(text)
//		...
//		if err := game.Play(move); err != nil {
//			...
//		}
//	}
//	verdict := game.Verdict()
//	fmt.Println(verdict.Result, verdict.Reason)
//
// The start comes from [Start] or [ParseFEN]. The result is [Ongoing] until
// the game is over. A verdict and each refused move's [MoveError] are data:
// they name the pieces and points involved, so a program can translate and
// draw them.
//
// Parsing is separate from validating. [ParseSetup] reads any well-formed
// placement, and [Setup.Position] lists what makes one impossible. [ParseFEN]
// does both.
//
// Points and moves are written in ICCS: files a to i from Red's left, ranks 0
// to 9 from Red's side, as in "h2e2". A ply is one move by one side. Package
// [github.com/chuhe-xiangqi/chuhe/notation] has the other ways to write moves.
package xiangqi
