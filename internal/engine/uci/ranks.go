package uci

import (
	"fmt"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/coordinates"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func ranksCombo(target *coordinates.FirstRank) control {
	set := func(value string) error {
		switch value {
		case "0-9":
			*target = coordinates.From0
		case "1-10":
			*target = coordinates.From1
		default:
			return fmt.Errorf("%.40q is neither 0-9 nor 1-10", value)
		}
		return nil
	}
	return control{"combo", "0-9", " var 0-9 var 1-10", set}
}

// playMove reads a GUI's move, and returns it with the position that it leads to.
func playMove(pos xiangqi.Position, text string, ranks coordinates.FirstRank) (xiangqi.Move, xiangqi.Position, error) {
	move, next, err := playAsNumbered(pos, text, ranks)
	if err == nil {
		return move, next, nil
	}
	other := coordinates.From1
	if ranks == coordinates.From1 {
		other = coordinates.From0
	}
	if _, _, otherErr := playAsNumbered(pos, text, other); otherErr == nil {
		err = fmt.Errorf("%w; if the GUI numbers the ranks so, set the option Ranks to %d-%d", err, other, other+xiangqi.Ranks-1)
	}
	return move, next, err
}

func playAsNumbered(pos xiangqi.Position, text string, ranks coordinates.FirstRank) (move xiangqi.Move, next xiangqi.Position, err error) {
	if ranks == coordinates.From0 {
		move, err = xiangqi.ParseMove(text)
	} else {
		move, err = ranks.Parse(strings.ToLower(text))
	}
	if err != nil {
		return move, pos, err
	}
	if next, err = pos.Play(move); err != nil && ranks == coordinates.From1 {
		err = fmt.Errorf("%s: with ranks 0-9, %w", text, err)
	}
	return move, next, err
}
