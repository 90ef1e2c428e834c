// Chuhe plays, judges, converts and hosts xiangqi games.
package main

import (
	"os"

	"github.com/chuhe-xiangqi/chuhe/internal/cli"
)

func main() {
	os.Exit(cli.Main(os.Args[1:]))
}
