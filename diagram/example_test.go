package diagram_test

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/png"
	"log"

	"github.com/chuhe-xiangqi/chuhe/diagram"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func ExamplePNG() {
	arrow, err := diagram.ParseArrow("h2e2:blue")
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	opening := diagram.Diagram{Setup: xiangqi.Start().Setup(), Arrows: []diagram.Arrow{arrow}}
	err = diagram.PNG(&file, opening, diagram.Options{Pieces: diagram.PicturePieces, Width: 480})
	if err != nil {
		log.Fatal(err)
	}
	size, _ := png.DecodeConfig(&file)
	fmt.Println(size.Width, "by", size.Height)
	// Output: 480 by 550
}

// A diagram may show a position that could not occur in a game.
func ExampleSVG() {
	loneHorse, err := xiangqi.ParseSetup("9/9/9/9/9/4N4/9/9/9/9 w")
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	if err := diagram.SVG(&file, diagram.Diagram{Setup: loneHorse}, diagram.Options{}); err != nil {
		log.Fatal(err)
	}
	fmt.Println(bytes.Count(file.Bytes(), []byte("<use")), "piece")
	// Output: 1 piece
}

func ExampleGIF() {
	centralCannon, _ := xiangqi.ParseMove("h2e2")
	screenHorse, _ := xiangqi.ParseMove("h9g7")
	moves := []xiangqi.Move{centralCannon, screenHorse}

	var file bytes.Buffer
	if err := diagram.GIF(&file, xiangqi.Start(), moves, diagram.Options{}); err != nil {
		log.Fatal(err)
	}
	animation, _ := gif.DecodeAll(&file)
	fmt.Println("hundredths of a second:", animation.Delay)
	// Output: hundredths of a second: [100 100 300]
}
