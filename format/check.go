package format

import (
	"errors"
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// checkValues refuses what no reader produces, and so none would read back.
func checkValues(game *record.Game) error {
	if game == nil {
		return errors.New("the game is nil")
	}
	switch game.Result {
	case "", xiangqi.Ongoing, xiangqi.RedWins, xiangqi.BlackWins, xiangqi.Draw:
	default:
		return fmt.Errorf("%q is not a result: use 1-0, 0-1, 1/2-1/2 or *", draft.Excerpt(string(game.Result)))
	}
	for node := range game.Root.All() {
		if node == nil {
			return errors.New("the tree of moves has a nil node")
		}
	}
	if draft.HasStandardStart(game) {
		return nil
	}
	// A diagram may be impossible, so long as it is made of pieces.
	_, err := game.Start.Position()
	if _, impossible := errors.AsType[*xiangqi.SetupError](err); impossible {
		return nil
	}
	return err
}

func checkMoves(game *record.Game) error {
	if game.Root.Next() == nil {
		return nil
	}
	start, err := game.Start.Position()
	if err != nil {
		return err
	}
	return checkLines(game.Root.Children, start)
}

func checkLines(nodes []*record.Node, pos xiangqi.Position) error {
	for ; len(nodes) > 0; nodes = nodes[0].Children {
		for i := 1; i < len(nodes); i++ {
			if err := checkLines(nodes[i:i+1], pos); err != nil {
				return err
			}
		}
		var err error
		if pos, err = pos.Play(nodes[0].Move); err != nil {
			return err
		}
	}
	return nil
}
