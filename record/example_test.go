package record_test

import (
	"fmt"
	"log"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// This records a game that was played.
func Example() {
	played, err := xiangqi.ParseGame("3aka3/9/9/9/9/4C4/9/1C7/9/3K5 w moves b2e2", xiangqi.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	game := record.New(played.Start(), played.Moves()...)
	game.Result = played.Verdict().Result
	game.Tags.Set("Red", "red-player")

	fmt.Println(game.Tags.Get("red"), game.MainLine(), game.Result)
	// Output: red-player [b2e2] 1-0
}

// The first reply to a move continues its line, and later ones are variations.
func ExampleNode_Add() {
	centralCannon, _ := xiangqi.ParseMove("h2e2")
	screenHorse, _ := xiangqi.ParseMove("h9g7")
	sameCannon, _ := xiangqi.ParseMove("h7e7")

	game := record.New(xiangqi.Start(), centralCannon, screenHorse)
	variation := game.Root.Next().Add(sameCannon)
	variation.Glyphs = []record.Glyph{record.Interesting}
	variation.Comment = "A sharper game."

	fmt.Println(game.MainLine(), "and", game.Count(), "moves in all")
	for node := range game.Root.All() {
		if node.Comment != "" {
			fmt.Println(node.Move, node.Glyphs, node.Comment)
		}
	}
	// Output:
	// [h2e2 h9g7] and 3 moves in all
	// h7e7 [!?] A sharper game.
}

// The written result and the rules' verdict are separate things.
func ExampleGame_Replay() {
	centralCannon, _ := xiangqi.ParseMove("h2e2")
	game := record.New(xiangqi.Start(), centralCannon)
	game.Result = xiangqi.RedWins // Black resigned

	played, err := game.Replay(xiangqi.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Result, played.Verdict())
	// Output: 1-0 The game goes on.
}
