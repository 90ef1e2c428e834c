package xiangqi_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func Example() {
	start, err := xiangqi.ParseFEN("4k4/8R/9/9/9/9/9/9/9/3K5 w")
	if err != nil {
		log.Fatal(err)
	}
	moves := strings.Fields("i8i9 e9e8 i9i8 e8e9 i8i9 e9e8 i9i8 e8e9")

	game := xiangqi.NewGame(start, xiangqi.Rules{Set: xiangqi.WXF})
	for _, text := range moves {
		move, err := xiangqi.ParseMove(text)
		if err != nil {
			log.Fatal(err)
		}
		if err := game.Play(move); err != nil {
			log.Fatal(err)
		}
	}
	verdict := game.Verdict()
	fmt.Println(verdict.Result, verdict.Reason)
	fmt.Println(verdict)
	// Output:
	// 0-1 perpetual-check
	// Red loses by perpetual check: the red chariot on i8 checked with every move from ply 1 to ply 8.
}

func ExampleMoveError() {
	move := xiangqi.Move{From: xiangqi.NewSquare(1, 0), To: xiangqi.NewSquare(3, 1)}
	_, err := xiangqi.Start().Play(move)
	if refusal, ok := errors.AsType[*xiangqi.MoveError](err); ok {
		fmt.Println(refusal.Cause, refusal.Squares)
		fmt.Println(refusal)
	}
	// Output:
	// horse-leg [c0]
	// b0d1 is illegal: the horse's leg is blocked on c0
}

// Colours, pieces, points, moves and positions are short strings in JSON.
func ExampleVerdict() {
	game, err := xiangqi.ParseGame("3aka3/9/9/9/9/4C4/9/1C7/9/3K5 w moves b2e2", xiangqi.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	verdict := game.Verdict()
	attackers, err := json.Marshal(verdict.Attackers)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.Reason, string(attackers))
	// Output: checkmate [{"Piece":"C","Square":"e2"}]
}

func ExampleGame_LosingMoves() {
	game, err := xiangqi.ParseGame("4k4/8R/9/9/9/9/9/9/9/3K5 w moves i8i9 e9e8 i9i8 e8e9 i8i9 e9e8", xiangqi.Rules{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Warning().Reason, game.LosingMoves())
	// Output: perpetual-check [i9i8]
}

func ExampleSetup_Position() {
	setup, err := xiangqi.ParseSetup("4k4/9/9/9/9/9/9/9/9/3B1K3 w")
	if err != nil {
		log.Fatal(err)
	}
	_, err = setup.Position()
	fmt.Println(err)
	// Output: impossible position: a red elephant stands on d0, where it can never go
}
