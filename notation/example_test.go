package notation_test

import (
	"errors"
	"fmt"
	"log"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func Example() {
	pos := xiangqi.Start()
	move, err := notation.Parse(pos, "馬二進三")
	if err != nil {
		log.Fatal(err)
	}
	for _, style := range notation.Styles() {
		fmt.Println(style, style.Format(pos, move))
	}
	// Output:
	// iccs h0g2
	// wxf H2+3
	// chinese 马二进三
	// traditional 馬二進三
	// algebraic Hg3
	// winboard Hg2
	// vietnamese M2.3
}

func ExampleParse_ambiguous() {
	_, err := notation.Parse(xiangqi.Start(), "Ce3")
	fmt.Println(errors.Is(err, notation.Ambiguous))
	fmt.Println(err)
	// Output:
	// true
	// Ce3 is ambiguous: it could be b2e2 or h2e2
}

func ExampleParseLine() {
	// Either chariot can play the first move, but only one the third.
	pos, _ := xiangqi.ParseFEN("4k4/9/9/9/9/7R1/9/9/7R1/3K5 w")
	moves, err := notation.ParseLine(pos, strings.Fields("车二平三 将５平６ 车三进八"))
	fmt.Println(notation.Chinese.FormatLine(pos, moves), err)
	// Output: [后车平三 将５平６ 车三进八] <nil>
}
