package uci

import (
	"bufio"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	mateInOne   = "position fen 3k5/9/9/8p/9/9/9/9/R8/4K4 w"
	redIsBehind = "position fen 1r2k2r1/4a4/9/9/9/9/9/9/4A4/2B1KAB2 w"
)

// answers pipes commands, separated by "; ", through a session.
func answers(t *testing.T, script string) string {
	t.Helper()
	var out strings.Builder
	input := strings.NewReader("setoption hashsize 1\n" + strings.ReplaceAll(script, "; ", "\n"))
	if err := Serve(t.Context(), input, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestPipedCommands(t *testing.T) {
	// Each pattern must match the whole output. "…" is any number of lines.
	tests := []struct{ name, script, want string }{
		{"greeting", "uci; isready", `id name Chuhe\n…option name Hash type spin default 16 min 1 max \d+\n…uciok\nreadyok\n`},
		{"both greetings in turn", "uci; ucci; quit", `…uciok\n…option usemillisec type check default false\n…ucciok\nbye\n`},
		{"Windows text", "\ufeffisready\r; \r;  position\tstartpos  moves h2e2\r; d\r", `readyok\nFen: \S+ b - - 1 1\n`},
		{"unknown options pass in silence", "setoption randomness none; setoption name Own Book value true", ``},
		{"bad values", "setoption Threads 0; setoption name Rules value x; setoption batch", `(info string error: option .*\n){3}`},
		{"no network file", "setoption name EvalFile value no such file; go depth 1", `info string error: option EvalFile is unchanged: .*no such file.*\n…bestmove \w{4}.*\n`},
		{"not a network", "setoption evalfile bench.txt", `info string error: .*bench.txt: it is not a network.*\n`},
		{"unknown command", "dance; isready", `info string error: unknown command "dance".*\nreadyok\n`},
		{"mate", mateInOne + "; go depth 3", `…info depth \d+ seldepth \d+ multipv 1 score mate 1 .* pv a1d1\nbestmove a1d1\n`},
		{"mate in UCCI", "ucci; " + mateInOne + "; go depth 3", `…info depth \d+ score 9999 time \d+ nodes \d+ pv a1d1\nbestmove a1d1\n`},
		{"no move", mateInOne + " moves a1d1; go depth 1", `bestmove \(none\)\n`},
		{"no move in UCCI", "ucci; " + mateInOne + " moves a1d1; go depth 1", `…ucciok\nnobestmove\n`},
		{"UCCI depth 0", "ucci; go depth 0", `…ucciok\nnobestmove\n`},
		{"zero is a limit", "go depth 0; go nodes 0; go movetime 0; go wtime -5 btime 0", `((info depth.*\n)*bestmove \w{4}.*\n){4}`},
		{"several lines", "setoption name multipv value 3; go depth 2", `…info .* multipv 3 .*\nbestmove .*\n`},
		{"chances", "setoption name UCI_ShowWDL value true; " + mateInOne + "; go depth 2", `…info .* wdl 1000 0 0 .*\nbestmove a1d1\n`},
		{"searchmoves", "go searchmoves a0a1 depth 2", `(info depth.* pv a0a1.*\n)+bestmove a0a1.*\n`},
		{"some bad searchmoves", "go depth 1 searchmoves a0a9 i0i1", `info string error: searchmoves: a0a9.*\n…bestmove i0i1.*\n`},
		{"only bad searchmoves", "go depth 1 searchmoves zz", `info string error: .*\nbestmove \(none\)\n`},
		{"banmoves", "banmoves a0a1; go depth 1 searchmoves a0a1 i0i1", `…bestmove i0i1.*\n`},
		{"position lifts a ban", "banmoves a0a1; position startpos; go depth 1 searchmoves a0a1", `…bestmove a0a1.*\n`},
		{"draw accepted", "ucci; " + redIsBehind + "; go draw depth 2", `…bestmove .* draw\n`},
		{"draw declined", "ucci; " + mateInOne + "; go draw depth 2", `…bestmove a1d1\n`},
		{"bad FEN", "position fen foobar; isready", `info string error: bad FEN.*\nreadyok\n`},
		{"bad move", "position startpos moves h2e2 h2e2; go depth 1", `info string error: ply 2: .*\ninfo string error: .*\nbestmove \(none\)\n`},
		{"forgotten word", "position startpos h2e2; go depth 1", `(info string error: .*\n){2}bestmove \(none\)\n`},
		{"recovery", "position; " + mateInOne + "; go depth 2", `info string error: .*\n…bestmove a1d1\n`},
		{"bad number", "go movetime soon", `info string error: .*"soon"\nbestmove \(none\)\n`},
		{"long line", strings.Repeat("x", 2*maxLineBytes) + "; isready; d", `info string error: the line.*\nreadyok\ninfo string error: .*\n`},
		{"end of input stops an endless search", "go infinite", `…bestmove \w{4}.*\n`},
		{"stop reaches queued searches", "go depth 99; go depth 99; stop", `((info depth.*\n)*bestmove \w{4}.*\n){2}`},
		{"quit stops a search", "ucci; go depth 99; quit; isready", `…bestmove \w{4}.*\nbye\n`},
		{"batch", "ucci; setoption batch true; go depth 4; quit", `…info depth 4 .*\nbestmove .*\nbye\n`},
		{"bare fen", "newgame; fen 3k5/9/9/8p/9/9/9/9/R8/4K4 r moves; go depth 2", `(info depth.*\n)+bestmove a1d1\n`},
		{"bare startpos", "STARTPOS moves h2e2; d", `Fen: \S+ b - - 1 1\n`},
		{"bad bare fen", "fen foobar; go depth 1", `(info string error: .*\n){2}bestmove \(none\)\n`},
		{"UCCI's zeros", "ucci; setoption threads 0; setoption hashsize 0; go depth 1", `…ucciok\n(info depth.*\n)+bestmove \w{4}.*\n`},
		{"idle stop", "stop; isready", `readyok\n`},
		{"idle stop in UCCI", "ucci; stop; isready", `…ucciok\nnobestmove\nreadyok\n`},
		{"busy stop in UCCI", "ucci; go infinite; stop", `…ucciok\n(info depth.*\n)*bestmove \w{4}.*\n`},
		{"ranks from 1", "setoption name Ranks value 1-10; startpos moves h3e3; banmoves a10a9; go depth 2 searchmoves a10a9 h10g8", `(info depth.* pv h10g8.*\n)+bestmove h10g8 ponder ([a-i]([1-9]|10)){2}\n`},
		{"perft with ranks from 1", "setoption ranks 1-10; go perft 1", `…a1a2: 1\n…`},
		{"ranks from 1 unannounced", "startpos moves h3e3", `info string error: ply 1: .* Ranks to 1-10\n`},
		{"ranks from 0 unannounced", "setoption ranks 1-10; startpos moves h2e2", `info string error: ply 1: h2e2: .* Ranks to 0-9\n`},
		{"perft", "go perft 2", `(\w{4}: \d+\n){44}Nodes searched: 1920\n`},
		{"perft can be stopped", "go perft 12; stop", `info string perft stopped\n`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			pattern := regexp.MustCompile("^" + strings.ReplaceAll(test.want, "…", `(.*\n)*`) + "$")
			if got := answers(t, test.script); !pattern.MatchString(got) {
				t.Errorf("got\n%s\nwant %s", got, test.want)
			}
		})
	}
}

func TestEachRuleSetHasItsOwnMoveLimitUntilOneIsSet(t *testing.T) {
	// The chariot wins unless its first move reaches the limit.
	const search = "; position fen 4k4/9/9/9/9/9/9/9/R8/3K5 w - - 99 80; go depth 8"
	for options, wins := range map[string]bool{
		"setoption name Rules value wxf":                                      false,
		"setoption name Rules value cxa":                                      true,
		"setoption name Move Limit value 100; setoption name Rules value cxa": false,
	} {
		if got := answers(t, options+search); strings.Contains(got, "score mate") != wins {
			t.Errorf("%s: got\n%s", options, got)
		}
	}
}

func TestRuleSetOptionReachesTheSearch(t *testing.T) {
	// Under checks-only the ninth ply is refused; under casual it is not yet.
	const checking = "position fen 4k4/8R/9/9/9/9/9/9/9/3K5 w moves i8i9 e9e8 i9i8 e8e9 i8i9 e9e8 i9i8 e8e9"
	for rules, want := range map[string]string{"casual": "bestmove i8i9", "checks-only": "bestmove (none)"} {
		got := answers(t, checking+"; setoption name Rules value "+rules+"; go depth 1 searchmoves i8i9")
		if !strings.Contains(got, want) {
			t.Errorf("%s: got\n%s", rules, got)
		}
	}
}

func TestSeedFixesALevelsPlay(t *testing.T) {
	moves := map[string]bool{}
	for seed := 1; seed <= 8; seed++ {
		script := fmt.Sprintf("setoption level 1; setoption seed %d; go", seed)
		_, first, _ := strings.Cut(answers(t, script), "bestmove")
		_, second, _ := strings.Cut(answers(t, script), "bestmove")
		if first != second {
			t.Errorf("seed %d gave%s and%s", seed, first, second)
		}
		moves[first] = true
	}
	if len(moves) < 2 {
		t.Errorf("every seed gave %v", moves)
	}
}

func TestRunReturnsTheError(t *testing.T) {
	if err := Run(t.Context(), []string{"bench", "deep"}, io.Discard); err == nil {
		t.Error("a bad depth was accepted")
	}
}

// gui converses with a session that runs beside the test.
type gui struct {
	t     *testing.T
	in    io.Writer
	lines chan string
}

func startGUI(t *testing.T) *gui {
	commands, commandWriter := io.Pipe()
	answerReader, answers := io.Pipe()
	g := &gui{t: t, in: commandWriter, lines: make(chan string, 1<<12)}
	go func() { answers.CloseWithError(Serve(t.Context(), commands, answers)) }()
	go func() {
		defer close(g.lines)
		for lines := bufio.NewScanner(answerReader); lines.Scan(); {
			g.lines <- lines.Text()
		}
	}()
	t.Cleanup(func() {
		commandWriter.Close()
		for range g.lines {
		}
	})
	return g
}

// expect sends commands and reads up to a line with the prefix. No move may
// come before it.
func (g *gui) expect(commands, prefix string) string {
	g.t.Helper()
	fmt.Fprintln(g.in, strings.ReplaceAll(commands, "; ", "\n"))
	for line := range g.lines {
		if strings.HasPrefix(line, prefix) {
			return line
		}
		if strings.HasPrefix(line, "bestmove") {
			break
		}
	}
	g.t.Fatalf("%q was not answered with %q", commands, prefix)
	return ""
}

func TestCommandsGetThroughDuringASearch(t *testing.T) {
	g := startGUI(t)
	g.expect("go depth 99", "info depth 2")
	g.expect("isready", "readyok")
	g.expect("setoption name Hash value 2; ucinewgame; position startpos moves h2e2; isready", "readyok")
	move, err := xiangqi.ParseMove(strings.Fields(g.expect("stop", "bestmove"))[1])
	if err != nil || !xiangqi.Start().IsLegal(move) {
		t.Errorf("the search of the start gave %v, %v", move, err)
	}
}

func TestNoMoveComesBeforeTheGUIAsks(t *testing.T) {
	g := startGUI(t)
	for _, mode := range [][2]string{{"infinite", "stop"}, {"ponder depth 1", "ponderhit"}, {"ponder depth 1", "stop"}} {
		g.expect(mateInOne+"; go "+mode[0], "info depth 1")
		g.expect("isready", "readyok")
		g.expect(mode[1], "bestmove a1d1")
	}
}

func TestPonderHitStartsTheClock(t *testing.T) {
	g := startGUI(t)
	g.expect("ucci; "+redIsBehind+"; go ponder movetime 1", "info depth 3")
	if line := g.expect("ponderhit draw", "bestmove"); !strings.HasSuffix(line, " draw") {
		t.Errorf("got %q, want the draw accepted", line)
	}
}

func FuzzServe(f *testing.F) {
	f.Add("position fen 3k5/9/9/9/9/9/9/9/R8/4K4 w - - 0 1 moves a1a8\ngo wtime 1e99 movestogo -1 searchmoves a1")
	f.Add("ucci\nbanmoves h2e2 x\ngo ponder draw time 1\nponderhit\nsetoption name value\nd")
	f.Fuzz(func(t *testing.T, script string) {
		// These are meant to take much time or memory.
		if regexp.MustCompile(`(?i)bench|batch|hash|threads`).MatchString(script) {
			t.Skip()
		}
		got := answers(t, script+"\nstop\nisready")
		if !strings.Contains(got, "readyok") && !strings.Contains(strings.ToLower(script), "quit") {
			t.Errorf("the session stopped answering:\n%s", got)
		}
	})
}
