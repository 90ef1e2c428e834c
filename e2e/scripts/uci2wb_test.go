package scripts

import (
	"bufio"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// uci2wb stands between XBoard and an engine. With -c it speaks the Cyclone
// dialect of UCI, as many Chinese GUIs do, and with -x it speaks UCCI.
func TestTheEnginePlaysTheRightSideThroughUCI2WB(t *testing.T) {
	adapter, err := exec.LookPath("uci2wb")
	if err != nil {
		adapter, err = exec.LookPath("/usr/games/uci2wb")
	}
	if err != nil {
		t.Skip("uci2wb is not installed")
	}
	for name, flags := range map[string][]string{"UCI": nil, "Cyclone": {"-c"}, "UCCI": {"-x"}} {
		t.Run(name, func(t *testing.T) {
			ask := startAdapter(t, adapter, append(flags, "chuhe engine"))
			ask("xboard; protover 2", "done=1")

			const newGame = "new; variant xiangqi; sd 3; level 40 5 0; time 30000; otim 30000; "
			reply := ask("memory 1; cores 1; "+newGame+"usermove c3c4", "move ")
			if !slices.Contains(legalAfter(t, "c3c4"), reply) {
				t.Errorf("Black answered c3c4 with %s", reply)
			}
			if mate := ask(newGame+"force; setboard 3k5/9/9/8p/9/9/9/9/R8/4K4 w - - 0 1; go", "move "); mate != "a1d1" {
				t.Errorf("Red played %s, want the mate a1d1", mate)
			}
		})
	}
}

// startAdapter returns a function that sends commands, and then returns what
// follows a marker in the first line that has it.
func startAdapter(t *testing.T, adapter string, args []string) func(commands, marker string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	command := exec.CommandContext(ctx, adapter, args...)
	in, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	out, err := command.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		defer cancel()
		fmt.Fprintln(in, "quit")
		_ = command.Wait() // how the adapter ends says nothing about the engine
	})

	lines := bufio.NewScanner(out)
	return func(commands, marker string) string {
		fmt.Fprintln(in, strings.ReplaceAll(commands, "; ", "\n"))
		for lines.Scan() {
			if _, after, found := strings.Cut(lines.Text(), marker); found {
				return after
			}
		}
		t.Fatalf("%q was not answered with %q", commands, marker)
		return ""
	}
}

func legalAfter(t *testing.T, move string) (legal []string) {
	position, err := xiangqi.ParseFEN(xiangqi.StartFEN + " moves " + move)
	if err != nil {
		t.Fatal(err)
	}
	for _, move := range position.LegalMoves() {
		legal = append(legal, move.String())
	}
	return legal
}
