package external

import (
	"slices"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Another engine has its own idea of repetition, or none. So it is told which moves
// our rules leave it, and they end its lines.

// candidates returns the moves that the engine is asked to choose from.
func candidates(game *xiangqi.Game, limits engine.Limits) []xiangqi.Move {
	moves := game.LegalMoves()
	if len(moves) == 0 {
		moves = game.Position().LegalMoves() // a record may play on past a verdict
	}
	moves = slices.DeleteFunc(moves, func(move xiangqi.Move) bool {
		return slices.Contains(limits.Exclude, move) || len(limits.Only) > 0 && !slices.Contains(limits.Only, move)
	})
	losing := game.LosingMoves()
	safe := slices.DeleteFunc(slices.Clone(moves), func(move xiangqi.Move) bool { return slices.Contains(losing, move) })
	if len(safe) < max(limits.Lines, 1) {
		return moves
	}
	return safe
}

func isOver(game *xiangqi.Game) bool { return game.Verdict().Result != xiangqi.Ongoing }

// isRefused reports whether the rules of repetition forbid a move.
func isRefused(game *xiangqi.Game, move xiangqi.Move) bool {
	return !isOver(game) && game.Validate(move) != nil
}

// endsWith returns the verdict that one more move has brought. A record that has run
// past one verdict is stopped only by having no move.
func endsWith(before, after *xiangqi.Game) (verdict xiangqi.Verdict, ended bool) {
	verdict = after.Verdict()
	if verdict.Result == xiangqi.Ongoing {
		return verdict, false
	}
	return verdict, !isOver(before) || len(after.Position().LegalMoves()) == 0
}

// legalStart cuts a line before the first piece that moves as it cannot.
func legalStart(position xiangqi.Position, moves []xiangqi.Move) []xiangqi.Move {
	for i, move := range moves {
		next, err := position.Play(move)
		if err != nil {
			return moves[:i]
		}
		position = next
	}
	return moves
}

// judgeLine cuts a line where our rules refuse a move or end the game. If the
// first move ends it, or is a losing one, they give the score too. The game is left as it was.
func judgeLine(game *xiangqi.Game, losing []xiangqi.Move, line engine.Line) engine.Line {
	if isOver(game) {
		return line
	}
	position := game.Position()
	played := 0
	for played < len(line.Moves) && game.Play(line.Moves[played]) == nil {
		played++
	}
	if verdict := game.Verdict(); played == 1 && verdict.Result != xiangqi.Ongoing {
		line.Score = scoreOfVerdict(verdict, position.Turn())
	} else if played > 0 && slices.Contains(losing, line.Moves[0]) {
		line.Score = lossByRule
	}
	for range played {
		game.Undo()
	}
	line.Moves = line.Moves[:played]
	return line
}
