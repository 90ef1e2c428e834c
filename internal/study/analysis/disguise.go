package analysis

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// Disguises returns every position of a game, each also mirrored and with the
// colours exchanged, since the engine's answer to one serves for all four.
func Disguises(game *xiangqi.Game) []xiangqi.Position {
	position := game.Start()
	positions := appendDisguises(nil, position)
	for _, move := range game.Moves() {
		position, _ = position.Play(move) // the game has checked it
		positions = appendDisguises(positions, position)
	}
	return positions
}

func appendDisguises(positions []xiangqi.Position, position xiangqi.Position) []xiangqi.Position {
	setup := position.Setup()
	positions = append(positions, position)
	for _, disguise := range []xiangqi.Setup{mirrored(setup), exchanged(setup), mirrored(exchanged(setup))} {
		if disguised, err := disguise.Position(); err == nil {
			positions = append(positions, disguised)
		}
	}
	return positions
}

func mirrored(setup xiangqi.Setup) xiangqi.Setup {
	for i, piece := range setup.Board { // ranges over a copy
		square := xiangqi.Square(i)
		setup.Board[xiangqi.NewSquare(xiangqi.Files-1-square.File(), square.Rank())] = piece
	}
	return setup
}

func exchanged(setup xiangqi.Setup) xiangqi.Setup {
	for i, piece := range setup.Board {
		if piece != xiangqi.NoPiece {
			piece = xiangqi.NewPiece(piece.Color().Other(), piece.Kind())
		}
		square := xiangqi.Square(i)
		setup.Board[xiangqi.NewSquare(square.File(), xiangqi.Ranks-1-square.Rank())] = piece
	}
	setup.Turn = setup.Turn.Other()
	return setup
}
