package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/alecthomas/kong"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type checkCommand struct {
	Rules string `default:"${default_rules}" help:"The rule set that judges a final repetition: ${rule_sets}. Without this flag, a game's Rules tag comes before the default."`
	readFlags
	Paths []string `arg:"" name:"path" help:"Files, folders, or - for standard input."`
}

func (c *checkCommand) Run(ctx context.Context, con *console, parsed *kong.Context) error {
	rules, err := parseRecordRules(parsed, c.Rules)
	if err != nil {
		return err
	}
	walk, err := newGameWalk(con, c.Paths, c.readFlags)
	if err != nil {
		return err
	}
	walk.problems = con.messagesOut() // they are this command's result

	for found := range walk.games(ctx) {
		if err := contradiction(found.Game, rules.of(found.Game)); err != nil {
			walk.report(found.input, "warning", fmt.Errorf("game %d: %w", found.Number, err))
			if len(found.Warnings) == 0 {
				walk.damaged++
			}
		}
	}
	walk.note("%s", walk.summary("checked"))
	if walk.damaged > 0 {
		return errReported
	}
	return walk.outcome(ctx)
}

// contradiction compares a game's result with its final position. Players
// resign, agree draws and run out of time, so only a board that has decided
// the game can contradict them.
func contradiction(game *record.Game, rules xiangqi.Rules) error {
	if game.Result == xiangqi.Ongoing || game.Root.Next() == nil {
		return nil
	}
	played, err := game.Replay(rules)
	if err != nil {
		return err
	}
	verdict := played.Verdict()
	// A draw by repetition or the move limit has to be claimed in many events.
	unclaimed := verdict.Reason == xiangqi.Repetition || verdict.Reason == xiangqi.MoveLimit
	if verdict.Result == xiangqi.Ongoing || verdict.Result == game.Result || unclaimed {
		return nil
	}
	// Rulebooks differ most on repetition, and an arbiter may first tell the offender to vary.
	if slices.Contains([]xiangqi.Reason{xiangqi.PerpetualCheck, xiangqi.PerpetualChase, xiangqi.PerpetualAttack}, verdict.Reason) {
		return fmt.Errorf("the result %s may follow other rules or an arbiter's ruling; the %v rule set gives %s by %s: %v",
			game.Result, rules.Set, verdict.Result, verdict.Reason, verdict)
	}
	return fmt.Errorf("the result %s contradicts the board, which after ply %d gives %s by %s: %v",
		game.Result, played.Ply(), verdict.Result, verdict.Reason, verdict)
}
