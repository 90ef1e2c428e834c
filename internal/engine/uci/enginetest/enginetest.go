// Package enginetest lets a test binary stand in for engines, sound and broken.
package enginetest

import (
	"bufio"
	"fmt"
	"io"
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
	OnlyUCCI   Habit = "only-ucci"    // and ignores "uci"
	StrictUCCI Habit = "strict-ucci"  // and leaves on hearing "uci"
	Counts     Habit = "counts"       // scores its lead in pieces, at 20 points each
	Thinks     Habit = "thinks"       // answers only when it is told to stop
	Silent     Habit = "silent"       // never gives a score
	Rambles    Habit = "rambles"      // the second move of its line is illegal
	Resigns    Habit = "resigns"      // in any position but the first
	PlaysChess Habit = "plays-chess"
	Dawdles    Habit = "dawdles" // is one that thinks, even about its first move

	// These behave well until a game has a move in it.
	Crashes      Habit = "crashes"
	CrashesOnce  Habit = "crashes-once" // unless the file that its option Witness names exists, which it makes
	Cheats       Habit = "cheats"
	CheatsInLine Habit = "cheats-in-line"
	Babbles      Habit = "babbles"
	Stalls       Habit = "stalls"
	Freezes      Habit = "freezes" // unlike one that stalls, it does not even answer isready
	Floods       Habit = "floods"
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

// standIn is the state of the engine.
type standIn struct {
	habit     Habit
	position  xiangqi.Position
	midGame   bool
	firstRank int
	allowed   []string // by searchmoves; empty for all
	witness   string
}

func serve(habit Habit) {
	s := &standIn{habit: habit, position: xiangqi.Start()}
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch line := lines.Text(); {
		case line == "uci" && habit == StrictUCCI:
			return
		case line == "uci" && habit != OnlyUCCI:
			s.introduce()
		case line == "ucci" && (habit == OnlyUCCI || habit == StrictUCCI):
			fmt.Println("ucciok")
		case line == "isready":
			fmt.Println("readyok")
		case line == "setoption name UCI_Variant value xiangqi":
			s.firstRank = 1
		case strings.HasPrefix(line, witnessOption):
			s.witness = strings.TrimPrefix(line, witnessOption)
		case strings.HasPrefix(line, "position fen "):
			s.position = readPosition(strings.TrimPrefix(line, "position fen "), s.firstRank)
			s.midGame = strings.Contains(line, " moves ")
		case strings.HasPrefix(line, "go"):
			_, moves, _ := strings.Cut(line, " searchmoves ")
			s.allowed = strings.Fields(moves)
			s.search()
		case line == "stop" && s.awaitsStop():
			fmt.Println("bestmove", s.firstMove())
		}
	}
}

const witnessOption = "setoption name Witness value "

func (s *standIn) introduce() {
	fmt.Println("id name Stand-in", s.habit)
	fmt.Println("option name Move Overhead type spin default 0 min 0 max 9")
	fmt.Println("option name Threads type spin default 1 min 1 max 8")
	fmt.Println("option name Witness type string default")
	if s.habit == RanksFrom1 {
		fmt.Println("option name UCI_Variant type combo default chess var chess var xiangqi")
	}
	fmt.Println("uciok")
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

func (s *standIn) firstMove() string {
	if len(s.allowed) > 0 {
		return s.allowed[0]
	}
	return spell(s.position.LegalMoves()[0], s.firstRank)
}

func (s *standIn) search() {
	if s.midGame && s.misbehave() {
		return
	}
	move, score, tail := s.firstMove(), "cp 0", ""
	switch s.habit {
	case Rambles:
		tail = " " + move
	case Resigns:
		if s.position.FEN() != xiangqi.StartFEN {
			move = "resign"
		}
	case PlaysChess:
		move = "g1f3"
	case Greedy:
		best, score := greediest(s.position)
		fmt.Printf("info depth 1 score %s nodes 2000 time 2\nbestmove %s\n", score, spell(best, s.firstRank))
		return
	case Counts:
		score = fmt.Sprint("cp ", 20*lead(s.position))
	}
	if s.habit != Silent {
		fmt.Printf("info depth 1 score %s nodes 1000 time 2 pv %s\n", score, move+tail)
	}
	if !s.awaitsStop() {
		fmt.Println("bestmove", move)
	}
}

func (s *standIn) awaitsStop() bool { return s.habit == Dawdles || s.habit == Thinks && s.midGame }

// misbehave reports whether it has taken the place of the answer.
func (s *standIn) misbehave() bool {
	switch s.habit {
	case Crashes:
		os.Exit(3)
	case CrashesOnce:
		if _, err := os.OpenFile(s.witness, os.O_CREATE|os.O_EXCL, 0o600); err == nil {
			os.Exit(3)
		}
	case Cheats:
		fmt.Println("bestmove e0e9")
	case CheatsInLine:
		fmt.Printf("info depth 1 score cp 0 pv e0e9\nbestmove %s\n", s.firstMove())
	case Babbles:
		fmt.Println("bestmove (none)")
	case Freezes:
		io.Copy(io.Discard, os.Stdin)
		os.Exit(0)
	case Floods:
		for {
			fmt.Println("info string", strings.Repeat("more", 10_000))
		}
	}
	return slices.Contains([]Habit{Cheats, CheatsInLine, Babbles, Stalls}, s.habit)
}

func lead(position xiangqi.Position) (pieces int) {
	for square := range xiangqi.Square(xiangqi.Squares) {
		if piece := position.At(square); piece != xiangqi.NoPiece && piece.Color() == position.Turn() {
			pieces++
		} else if piece != xiangqi.NoPiece {
			pieces--
		}
	}
	return pieces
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
