// Chuhe-engine is "chuhe engine" alone, for GUIs that pass no arguments.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/uci"
)

func main() {
	var err error
	if command := os.Args[1:]; len(command) > 0 {
		err = uci.Run(context.Background(), command, os.Stdout)
	} else {
		err = uci.Serve(context.Background(), os.Stdin, os.Stdout)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "chuhe-engine:", err)
		os.Exit(1)
	}
}
