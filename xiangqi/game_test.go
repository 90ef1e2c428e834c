package xiangqi_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestRandomGamesStayConsistent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		game, position := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{}), xiangqi.Start()
		for moves := game.LegalMoves(); len(moves) > 0; moves = game.LegalMoves() {
			checkEveryMoveOfOnePiece(t, position, moves, moves[random.IntN(len(moves))].From)
			move := moves[random.IntN(len(moves))]
			mustPlay(t, game, move.String())
			position, _ = position.Play(move)
			if reread := mustPosition(t, position.FEN()); game.Position() != position || reread != position {
				t.Fatalf("the game has %v, the position %v, and its FEN gives %v", game.Position(), position, reread)
			}
		}
		for game.Undo() {
		}
		if game.Position() != xiangqi.Start() {
			t.Fatalf("undoing every move gives %v", game.Position())
		}
	}
}

func checkEveryMoveOfOnePiece(t *testing.T, position xiangqi.Position, legal []xiangqi.Move, from xiangqi.Square) {
	for to := range xiangqi.Square(xiangqi.Squares) {
		move := xiangqi.Move{From: from, To: to}
		if _, err := position.Play(move); (err == nil) != slices.Contains(legal, move) {
			t.Fatalf("%v in %v: the generator disagrees with Play: %v", move, position, err)
		}
	}
}

func TestHashesNeverChange(t *testing.T) {
	if hash := mustPosition(t, xiangqi.StartFEN+" moves h2e2").Hash(); hash != 0x82952070a41721eb {
		t.Errorf("the hash is %#x, which would orphan every stored one", hash)
	}
}

func TestCloneIsIndependent(t *testing.T) {
	game := playedGame(t, xiangqi.WXF, xiangqi.StartFEN, "h2e2 h9g7")
	clone := game.Clone()
	clone.Undo()
	mustPlay(t, clone, "b9c7")
	if moves := game.Moves(); !slices.Equal(moves, mustMoves(t, "h2e2 h9g7")) {
		t.Errorf("the original has %v", moves)
	}
}

func TestZeroGameIsTheStandardOne(t *testing.T) {
	var game xiangqi.Game
	if game.Position() != xiangqi.Start() || game.Ply() != 0 || len(game.LegalMoves()) != 44 || game.Undo() {
		t.Errorf("it starts at %v, ply %d, with %v", game.Position(), game.Ply(), game.LegalMoves())
	}
	if err := game.Play(mustMoves(t, "h2e2")[0]); err != nil || game.Ply() != 1 || game.Rules().Set != xiangqi.WXF {
		t.Errorf("a move gives ply %d under %v: %v", game.Ply(), game.Rules(), err)
	}
}
