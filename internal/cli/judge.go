package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/alecthomas/kong"
	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type judgeCommand struct {
	Rules     string   `default:"${default_rules}" help:"The rule set: ${rule_sets}."`
	FEN       *string  `help:"The starting position; the standard one by default."`
	MoveLimit int      `default:"${default_move_limit}" placeholder:"N" help:"Plies without a capture that draw; 0 for no limit. By default the rule set's own, which for ${default_rules} is ${default}."`
	JSON      bool     `help:"Print one JSON object."`
	Moves     []string `arg:"" optional:"" name:"move" help:"Moves in any notation, such as h2e2, C2=5 or P2-5."`
}

// judgement is the output of judge.
type judgement struct {
	FEN         string         `json:"fen"`
	Check       bool           `json:"check"`
	Legal       []xiangqi.Move `json:"legal"`
	Result      xiangqi.Result `json:"result"`
	Reason      xiangqi.Reason `json:"reason"`
	Explanation string         `json:"explanation"`
	// Losing lists the legal moves that lose by repetition.
	Losing []xiangqi.Move `json:"losing"`
	// Cycle classifies the moves of the repetition that ended the game, or would.
	Cycle []classedMove `json:"cycle,omitempty"`
}

type classedMove struct {
	Ply         int               `json:"ply"`
	Move        xiangqi.Move      `json:"move"`
	Class       xiangqi.MoveClass `json:"class"`
	Proof       []xiangqi.Move    `json:"proof,omitempty"`
	Victim      string            `json:"victim,omitempty"`
	Joint       bool              `json:"joint,omitempty"`
	Explanation string            `json:"explanation"`
}

func classedMoves(cycle []xiangqi.ClassedMove) (moves []classedMove) {
	for _, m := range cycle {
		move := classedMove{Ply: m.Ply, Move: m.Move, Class: m.Class, Proof: m.Proof, Joint: m.Joint, Explanation: m.String()}
		if m.Class == xiangqi.ChaseMove {
			move.Victim = m.Victim.Square.String()
		}
		moves = append(moves, move)
	}
	return moves
}

func (c *judgeCommand) Run(con *console, parsed *kong.Context) error {
	rules, err := c.rules(parsed)
	if err != nil {
		return err
	}
	game, err := c.playMoves(rules)
	if err != nil {
		return err
	}
	position, verdict := game.Position(), game.Verdict()
	result := judgement{
		FEN:         position.FEN(),
		Check:       position.InCheck(),
		Legal:       sortedMoves(game.LegalMoves()),
		Result:      verdict.Result,
		Reason:      verdict.Reason,
		Explanation: verdict.String(),
		Losing:      sortedMoves(game.LosingMoves()),
		Cycle:       classedMoves(verdict.Cycle),
	}
	if warning := game.Warning(); warning.Result != xiangqi.Ongoing {
		result.Explanation += " If the position repeats once more in the same way: " + warning.String()
		result.Cycle = classedMoves(warning.Cycle)
	}
	if c.JSON {
		return json.NewEncoder(con.out).Encode(result)
	}
	if rules.Set != xiangqi.CXA {
		result.Cycle = nil // programs may read the other rule sets' text line by line
	}
	return result.print(con.out)
}

func (c *judgeCommand) rules(parsed *kong.Context) (xiangqi.Rules, error) {
	set, err := parseRules(c.Rules)
	if err != nil {
		return xiangqi.Rules{}, err
	}
	if !isGiven(parsed, "move-limit") {
		return xiangqi.Rules{Set: set}, nil // the flag's default is only the default rule set's limit
	}
	if c.MoveLimit <= 0 {
		return xiangqi.Rules{Set: set, MoveLimit: -1}, nil
	}
	return xiangqi.Rules{Set: set, MoveLimit: c.MoveLimit}, nil
}

// coordinates are always ICCS here, so one that names rank 10 is a mistake.
var coordinates = regexp.MustCompile(`(?i)^[a-i]\d+-?[a-i]\d+$`)

// playMoves judges the moves that trail the FEN, and then the arguments.
func (c *judgeCommand) playMoves(rules xiangqi.Rules) (*xiangqi.Game, error) {
	given, err := xiangqi.ParseGame(fenOrStart(c.FEN), rules)
	if err != nil {
		return nil, err
	}
	texts := notation.ICCS.FormatLine(given.Start(), given.Moves())
	texts = append(texts, typed.Split(norm.NFKC.String(strings.Join(c.Moves, " ")))...)
	parse := typed.ParserFor(notation.ICCS, texts...)
	game := xiangqi.NewGame(given.Start(), rules)
	for i, text := range texts {
		move, err := xiangqi.ParseMove(text)
		if err != nil && !coordinates.MatchString(text) {
			move, err = parse(game.Position(), text)
		}
		if err == nil {
			err = game.Play(move)
		}
		if err == nil {
			continue
		}
		if verdict := game.Verdict(); verdict.Result != xiangqi.Ongoing {
			return nil, fmt.Errorf("ply %d: %w. %v", i+1, err, verdict)
		}
		return nil, fmt.Errorf("ply %d: %w", i+1, err)
	}
	return game, nil
}

func (j judgement) print(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "Position: %s\n", j.FEN)
	fmt.Fprintf(&text, "Result:   %s\n", strings.TrimSpace(string(j.Result)+" "+string(j.Reason)))
	if j.Check {
		text.WriteString("Check:    yes\n")
	}
	if len(j.Legal) > 0 {
		fmt.Fprintf(&text, "Legal:    %s\n", strings.Trim(fmt.Sprint(j.Legal), "[]"))
	}
	if len(j.Losing) > 0 {
		fmt.Fprintf(&text, "Losing:   %s\n", strings.Trim(fmt.Sprint(j.Losing), "[]"))
	}
	for _, move := range j.Cycle {
		fmt.Fprintf(&text, "%-9s %s\n", fmt.Sprintf("Ply %d:", move.Ply), move.Explanation)
	}
	_, err := fmt.Fprintf(w, "%s%s\n", &text, j.Explanation)
	return err
}
