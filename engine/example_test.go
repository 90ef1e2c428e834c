package engine_test

import (
	"context"
	"fmt"
	"log"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func Example() {
	start, err := xiangqi.ParseFEN("3aka3/9/9/9/9/4C4/9/1C7/9/3K5 w")
	if err != nil {
		log.Fatal(err)
	}
	game := xiangqi.NewGame(start, xiangqi.Rules{})
	result, err := engine.New(engine.Options{}).Search(context.Background(), game, engine.Limits{Depth: 6})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Move, "mates in", result.Lines[0].Score.Mate)
	// Output: b2e2 mates in 1
}
