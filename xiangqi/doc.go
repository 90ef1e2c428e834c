// Package xiangqi holds the rules of xiangqi (Chinese chess).
//
// A [Position] knows how the pieces move. A [Game] adds a history and a
// [RuleSet], and judges repetition, the move limit and dead positions as an
// arbiter would. Its [Verdict] and each refused move's [MoveError] are data:
// they name the pieces and points involved, so a program can translate and
// draw them.
//
// Parsing is separate from validating. [ParseSetup] reads any well-formed
// placement, and [Setup.Position] lists what makes one impossible. [ParseFEN]
// does both.
//
// Points and moves are written in ICCS: files a to i from Red's left, ranks 0
// to 9 from Red's side, as in "h2e2".
package xiangqi
