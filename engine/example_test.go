package engine_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func Example() {
	ctx := context.Background()
	game, err := xiangqi.ParseGame("3aka3/9/9/9/9/4C4/9/1C7/9/3K5 w", xiangqi.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	player := engine.New(engine.Options{})
	result, err := player.Search(ctx, game, engine.Limits{MoveTime: time.Second})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Move, "mates in", result.Lines[0].Score.Mate)
	// Output: b2e2 mates in 1
}

// Here the engine plays both sides of an opening, as a beginner might.
func ExampleEngine_Search_level() {
	player := engine.New(engine.Options{HashMB: 1})
	game := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
	for game.Ply() < 4 {
		result, err := player.Search(context.Background(), game, engine.Limits{Level: 2, Seed: 7})
		if err != nil {
			log.Fatal(err)
		}
		if err := game.Play(result.Move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(game.Position().Turn(), "plays move", game.Position().MoveNumber())
	// Output: red plays move 3
}

func ExampleEngine_Search_analysis() {
	game := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
	limits := engine.Limits{Depth: 2, Lines: 2, Report: func(line engine.Line) {
		fmt.Println("depth", line.Depth, "line", line.Rank)
	}}
	if _, err := engine.New(engine.Options{}).Search(context.Background(), game, limits); err != nil {
		log.Fatal(err)
	}
	// Output:
	// depth 1 line 1
	// depth 1 line 2
	// depth 2 line 1
	// depth 2 line 2
}
