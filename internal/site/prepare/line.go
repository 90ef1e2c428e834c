package prepare

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// sampledGames is how many of the latest games UsualLine reads.
const sampledGames = 100

// UsualLine returns the moves by which the filter's games most often came to an
// opening, or none if no game has it. The catalogue's own line would not do, since
// a player may always choose another order, or the other wing.
func UsualLine(ctx context.Context, games *library.Library, filter library.Filter, codes Codes) ([]xiangqi.Move, error) {
	played, err := games.PlayedGames(ctx, filter)
	if err != nil {
		return nil, err
	}
	var ids []int64
	for _, game := range played {
		if codes.hold(game.ECCO) && len(ids) < sampledGames {
			ids = append(ids, game.ID)
		}
	}
	sample, err := games.Games(ctx, ids)
	var usual []xiangqi.Move
	arrivals, most := map[uint64]int{}, 0
	for _, game := range sample {
		moves, position := arrival(game.Line, codes)
		if arrivals[position.Hash()]++; arrivals[position.Hash()] > most {
			usual, most = moves, arrivals[position.Hash()]
		}
	}
	return usual, err
}

// arrival returns a game's moves until it has come to its opening for good, and the position there.
func arrival(line library.Line, codes Codes) ([]xiangqi.Move, xiangqi.Position) {
	plies := min(len(line.Moves), ecco.Plies)
	for plies > 1 && codes.hold(ecco.Classify(line.Start, line.Moves[:plies-1])) {
		plies--
	}
	position := line.Start
	for _, move := range line.Moves[:plies] {
		position, _ = position.Play(move) // a move of the game
	}
	return line.Moves[:plies], position
}
