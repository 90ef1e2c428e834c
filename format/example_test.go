package format_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/notation"
)

// This converts a list pasted from a Chinese site to PGN with WXF moves.
func Example() {
	in := strings.NewReader("红方: red-player\n结果: 红胜\n1.炮二平五 马８进７ 2.马二进三 车９平８")
	out := os.Stdout

	writer, err := format.NewWriter(out, format.WriteOptions{Format: format.PGN, Notation: notation.WXF})
	if err != nil {
		log.Fatal(err)
	}
	for entry, err := range format.Read(in, format.ReadOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		losses, err := writer.Write(entry.Game)
		if err != nil {
			log.Fatal(err)
		}
		for _, loss := range losses {
			fmt.Println("left out:", loss)
		}
	}
	// Output:
	// [Game "Chinese Chess"]
	// [Red "red-player"]
	// [Result "1-0"]
	// [Format "WXF"]
	//
	// 1. C2=5 H8+7
	// 2. H2+3 R9=8
	// 1-0
}

func ExampleRead_damage() {
	file := strings.NewReader("1. h2e2 h9g7 2. f4f5 i9h9 1-0\n1. f4f5 0-1\n1. c3c4 *")
	for entry, err := range format.Read(file, format.ReadOptions{}) {
		if err != nil {
			fmt.Println("refused:", err)
			continue
		}
		for _, warning := range entry.Warnings {
			fmt.Println("warning:", warning)
		}
		fmt.Println(entry.Number, entry.Game.MainLine())
	}
	// Output:
	// warning: game 1, line 1, move 2 (red, ply 3): f4f5 is illegal: there is no piece on f4; 2 moves are left out
	// 1 [h2e2 h9g7]
	// refused: game 2, line 2, move 1 (red, ply 1): f4f5 is illegal: there is no piece on f4; 1 move is left out
	// 3 [c3c4]
}

// A format that cannot hold all of a game says what it left out.
func ExampleWriter_Write() {
	writer, err := format.NewWriter(io.Discard, format.WriteOptions{Format: format.WXF})
	if err != nil {
		log.Fatal(err)
	}
	for entry, err := range format.Read(strings.NewReader("1. h2e2 h9g7 (1... h7e7) *"), format.ReadOptions{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(writer.Write(entry.Game))
	}
	// Output: [variations] <nil>
}
