// Package enginetest lets a test binary stand in for engines, sound and broken.
package enginetest

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A Habit makes a stand-in differ from a plain one, which plays its first legal
// move with a score of zero at 500,000 nodes a second.
type Habit string

const (
	Plain      Habit = "plain"
	Greedy     Habit = "greedy"       // mates in one, else captures, and is twice as fast
	RanksFrom1 Habit = "ranks-from-1" // and must first be told the variant
	Crashes    Habit = "crashes"      // like the next three, in any position but the start
	Cheats     Habit = "cheats"
	Babbles    Habit = "babbles"
	Stalls     Habit = "stalls"
)

const marker = "stand-in-engine"

// Command returns the command that runs a stand-in.
func Command(habit Habit) []string { return []string{os.Args[0], marker, string(habit)} }

// Main is the TestMain of a package that uses [Command].
func Main(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == marker {
		serve(Habit(os.Args[2]))
		return
	}
	// The race detector would otherwise hold each stand-in for a second at exit.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

func serve(habit Habit) {
	position, firstRank := xiangqi.Start(), 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch line := lines.Text(); {
		case line == "uci":
			fmt.Println("id name Stand-in", habit)
			fmt.Println("option name Move Overhead type spin default 0 min 0 max 9")
			if habit == RanksFrom1 {
				fmt.Println("option name UCI_Variant type combo default chess var chess var xiangqi")
			}
			fmt.Println("uciok")
		case line == "isready":
			fmt.Println("readyok")
		case line == "setoption name UCI_Variant value xiangqi":
			firstRank = 1
		case strings.HasPrefix(line, "position fen "):
			position = readPosition(strings.TrimPrefix(line, "position fen "), firstRank)
		case strings.HasPrefix(line, "go"):
			answer(habit, position, firstRank)
		}
	}
}

func readPosition(text string, firstRank int) xiangqi.Position {
	fen, moves, _ := strings.Cut(text, " moves ")
	position, err := xiangqi.ParseFEN(fen)
	for word := range strings.FieldsSeq(moves) {
		legal := position.LegalMoves()
		i := slices.IndexFunc(legal, func(move xiangqi.Move) bool { return spell(move, firstRank) == word })
		position, err = position.Play(legal[i])
	}
	if err != nil {
		panic(err)
	}
	return position
}

func spell(move xiangqi.Move, firstRank int) string {
	point := func(s xiangqi.Square) string { return s.String()[:1] + strconv.Itoa(s.Rank()+firstRank) }
	return point(move.From) + point(move.To)
}

func answer(habit Habit, position xiangqi.Position, firstRank int) {
	if position.FEN() == xiangqi.StartFEN && habit != Greedy {
		habit = Plain
	}
	switch habit {
	case Crashes:
		os.Exit(3)
	case Cheats:
		fmt.Println("bestmove e0e9")
	case Babbles:
		fmt.Println("bestmove (none)")
	case Stalls:
	case Greedy:
		move, score := greediest(position)
		fmt.Printf("info depth 1 score %s nodes 2000 time 2\nbestmove %s\n", score, spell(move, firstRank))
	default:
		move := position.LegalMoves()[0]
		fmt.Printf("info depth 1 score cp 0 nodes 1000 time 2\nbestmove %s\n", spell(move, firstRank))
	}
}

func greediest(position xiangqi.Position) (best xiangqi.Move, score string) {
	moves := position.LegalMoves()
	best = moves[0]
	for _, move := range moves {
		if after, _ := position.Play(move); len(after.LegalMoves()) == 0 {
			return move, "mate 1"
		}
		if position.At(move.To) != xiangqi.NoPiece {
			best = move
		}
	}
	return best, "cp 0"
}
