package learn

import (
	"fmt"
	"sync"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Example is a position that shows one rule.
type Example struct {
	Position xiangqi.Position
	// Focus lists the pieces whose moves show until the reader touches another.
	Focus []xiangqi.Square
	// ShowReach asks for all the points that the piece in focus can ever reach.
	ShowReach bool
	// Replay lists moves to step through, for a rule that is about history.
	Replay []xiangqi.Move
	// Disputed marks a replay that the world and the Chinese rules judge differently.
	Disputed bool
	// LowRank and HighRank bound the part of the board that matters.
	LowRank, HighRank int
}

// Examples returns the examples of the rules page by name. Callers must not
// change them.
var Examples = sync.OnceValue(func() map[string]Example {
	const red, black = xiangqi.Red, xiangqi.Black
	return map[string]Example{
		"start": {Position: xiangqi.Start(), HighRank: 9},
		"general": {
			Position: place(red, "Ke2 kf9 af7"),
			Focus:    squares("e2"), HighRank: 3,
		},
		"advisor": {
			Position: place(red, "Ke0 Ad2 kf9"),
			Focus:    squares("d2"), ShowReach: true, HighRank: 3,
		},
		"elephant": {
			Position: place(red, "Kd0 Bc4 kf9"),
			Focus:    squares("c4"), ShowReach: true, HighRank: 6,
		},
		"elephant-eye": {
			Position: place(red, "Kd0 Be2 pf3 kf9"),
			Focus:    squares("e2"), HighRank: 5,
		},
		"horse": {
			Position: place(red, "Kd0 Ne4 pe5 kf9"),
			Focus:    squares("e4"), LowRank: 2, HighRank: 6,
		},
		"chariot": {
			Position: place(red, "Kd0 Rc2 Ng2 pc4 ci2 kf9"),
			Focus:    squares("c2"), HighRank: 5,
		},
		"cannon": {
			Position: place(red, "Kd0 Ce2 nb2 Pe4 ne6 Nf2 Ng2 ci2 kf9"),
			Focus:    squares("e2"), HighRank: 7,
		},
		"soldier": {
			Position: place(red, "Kf0 Pc3 Pe6 Ph9 kd9"),
			Focus:    squares("c3 e6 h9"), LowRank: 2, HighRank: 9,
		},
		"check": {
			Position: place(red, "Ke0 Ra2 re5 kf9 af7"),
			Focus:    squares("e0"), HighRank: 5,
		},
		"checkmate": {
			Position: place(black, "Kd0 Rb9 Rh8 ke9"),
			Focus:    squares("e9"), LowRank: 6, HighRank: 9,
		},
		"stalemate": {
			Position: place(black, "Kf0 Pe8 kd9"),
			Focus:    squares("d9"), LowRank: 6, HighRank: 9,
		},
		"facing": {
			Position: place(red, "Ke0 Ae1 ke9 pa6"),
			Focus:    squares("e1"), HighRank: 9,
		},
		"perpetual-check": {
			Position: place(red, "Kd0 Rh8 ke9"),
			Replay:   moves("h8h9 e9e8 h9h8 e8e9 h8h9 e9e8 h9h8 e8e9"), LowRank: 6, HighRank: 9,
		},
		"perpetual-chase": {
			Position: place(red, "Kd0 Re4 cb7 kf9"),
			Replay:   moves("e4b4 b7e7 b4e4 e7b7 e4b4 b7e7 b4e4 e7b7"), LowRank: 4, HighRank: 9,
		},
		"repetition": {
			Position: place(red, "Kd0 Nc6 kf9 nh7"),
			Replay:   moves("c6b8 h7g5 b8c6 g5h7 c6b8 h7g5 b8c6 g5h7"), LowRank: 4, HighRank: 9,
		},
		"check-and-mate-threat": {
			Position: place(red, "Ke0 Rh6 kf9 ae8"),
			Replay:   moves("h6f6 f9e9 f6h6 e9f9 h6f6 f9e9 f6h6 e9f9"), Disputed: true, HighRank: 9,
		},
		"two-victims": {
			Position: place(red, "Ke0 Ad0 Af0 Bc0 Bg0 Pe3 Rh4 cb6 ch6 rh8 ke9 ad9 af9"),
			Replay:   moves("h4b4 h8b8 b4h4 b8h8 h4b4 h8b8 b4h4 b8h8"), Disputed: true, LowRank: 4, HighRank: 9,
		},
		"outnumbered": {
			Position: place(red, "Ke0 Ad0 Af0 Bc0 Bg0 Pe3 Rh4 Ri7 cb7 ra7 ke9 ad9 af9"),
			Replay:   moves("h4b4 b7h7 b4h4 h7b7 h4b4 b7h7 b4h4 h7b7"), Disputed: true, LowRank: 4, HighRank: 9,
		},
		"notation": {
			Position: xiangqi.Start(),
			Replay:   moves("h2e2 h9g7 h0g2 i9h9"), HighRank: 9,
		},
	}
})

// ChineseVerdicts returns the verdict of the Chinese rules on each disputed
// example, by name. It takes a search, so it is not repeated for each reader.
var ChineseVerdicts = sync.OnceValue(func() map[string]xiangqi.Verdict {
	verdicts := map[string]xiangqi.Verdict{}
	for name, example := range Examples() {
		if !example.Disputed {
			continue
		}
		game := xiangqi.NewGame(example.Position, xiangqi.Rules{Set: xiangqi.CXA})
		for _, move := range example.Replay {
			if err := game.Play(move); err != nil {
				panic(fmt.Sprintf("learn: example %s: %v", name, err))
			}
		}
		verdicts[name] = game.Verdict()
	}
	return verdicts
})
