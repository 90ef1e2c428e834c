// Chuhe-engine is "chuhe engine" alone, for GUIs that pass no arguments.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci"
	"github.com/chuhe-xiangqi/chuhe/internal/version"
)

func main() {
	var err error
	switch command := os.Args[1:]; {
	case len(command) == 0:
		err = uci.Serve(context.Background(), os.Stdin, os.Stdout)
	case command[0] == "version" || command[0] == "--version":
		fmt.Println(version.Line("chuhe-engine"))
	default:
		err = uci.Run(context.Background(), command, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "chuhe-engine:", err)
		os.Exit(1)
	}
}
