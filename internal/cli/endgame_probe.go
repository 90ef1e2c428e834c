package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/state"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type endgameProbeCommand struct {
	tablesFlag
	Rules string   `default:"${default_rules}" help:"The rule set, which gives the move limit: ${rule_sets}."`
	JSON  bool     `help:"Print one JSON object, for the position alone."`
	FEN   []string `arg:"" help:"The position, which may be followed by moves."`
}

// probed is the output of probe.
type probed struct {
	Result string `json:"result"`
	// Plies is null for a draw, and for a result by rule.
	Plies  *int           `json:"plies"`
	Reason string         `json:"reason,omitempty"`
	Caveat endgame.Caveat `json:"caveat,omitempty"`
}

func (c *endgameProbeCommand) Run(con *console) error {
	set, err := parseRules(c.Rules)
	if err != nil {
		return err
	}
	game, err := xiangqi.ParseGame(strings.Join(c.FEN, " "), xiangqi.Rules{Set: set})
	if err != nil {
		return err
	}
	tables, err := c.open()
	if err != nil {
		return err
	}
	now := state.Of(game)
	class, _ := material.Of(&now.Position)
	if err := tables.Check(class); err != nil {
		return withRemedy(err)
	}
	answer, err := tables.Probe(&now.Position, endgame.CounterOf(&now))
	if err != nil {
		return withRemedy(err)
	}
	// A table knows nothing of earlier positions, and counts on past the move limit.
	if verdict := game.Verdict(); verdict.Result != xiangqi.Ongoing {
		fmt.Fprintf(con.err, "The game is already over. %s\n", verdict)
	}
	if c.JSON {
		return json.NewEncoder(con.out).Encode(probedOf(answer))
	}
	moves, err := tables.Moves(now)
	if err != nil {
		return withRemedy(err)
	}
	return printProbe(con.out, class, game.Position().Turn(), answer, moves)
}

// withRemedy says how to come by a table that is missing or damaged.
func withRemedy(err error) error {
	if missing, ok := errors.AsType[*endgame.MissingError](err); ok {
		if missing.Class.IsTooLarge() {
			return fmt.Errorf("%w: a table holds at most %d chariots, cannons, horses and soldiers", err, material.MaxAttackers)
		}
		return fmt.Errorf(`%w; "chuhe endgame build %s" makes it`, err, missing.Class)
	}
	switch damage, ok := errors.AsType[*endgame.DamageError](err); {
	case !ok || damage.IsUnopened():
		return err
	case errors.Is(err, endgame.ErrWrongValue):
		return fmt.Errorf(`%w; delete the file, and "chuhe endgame build %s" makes it again`, err, damage.Class)
	default:
		return fmt.Errorf(`%w; "chuhe endgame build %s" makes it again`, err, damage.Class)
	}
}

func probedOf(answer endgame.Answer) probed {
	p := probed{Result: answer.Result.String(), Caveat: answer.Caveat}
	if answer.HasDistance() {
		p.Plies = &answer.Plies
	}
	if answer.ByRule {
		p.Reason = string(xiangqi.PerpetualCheck)
	}
	return p
}

var caveatTexts = map[endgame.Caveat]string{
	endgame.MoveLimit: "The move limit may make it a draw.",
	endgame.ChaseRule: "The draw may rest on a perpetual chase, which the rules forbid.",
}

func printProbe(out io.Writer, class material.Class, turn xiangqi.Color, answer endgame.Answer, moves []endgame.Move) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s to move: %s.\n", class, turn, describeAnswer(answer))
	if answer.ByRule {
		text.WriteString("The loser can avoid mate only by perpetual check, which the rules forbid.\n")
	}
	if answer.Caveat != endgame.NoCaveat {
		fmt.Fprintln(&text, caveatTexts[answer.Caveat])
	}
	for _, m := range moves {
		note := ""
		if m.Caveat == endgame.MoveLimit {
			note = ", but for the move limit"
		}
		fmt.Fprintf(&text, "  %s  %s%s\n", state.Unpack(m.Move), describeAnswer(m.Answer), note)
	}
	_, err := io.WriteString(out, text.String())
	return err
}

func describeAnswer(answer endgame.Answer) string {
	switch {
	case answer.ByRule:
		return answer.Result.String() + " by rule"
	case answer.Result == endgame.Draw:
		return "draw"
	case answer.Plies == 1:
		return "win in 1 ply"
	default:
		return fmt.Sprintf("%s in %d plies", answer.Result, answer.Plies)
	}
}
