package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/pairing"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
)

type pairCommand struct {
	Nearest bool   `help:"If no pairing is legal, print the one that breaks the fewest rules, and warn of each."`
	File    string `arg:"" help:"The tournament report file, or - for standard input."`
}

func (c *pairCommand) Help() string {
	return `Pairs the first round that has no games by the FIDE Dutch system, leaving out
players marked H, Z or F for it. Each line is a board, with Red's and Black's
starting numbers. The bye comes last, as "N 0". The file is not changed.`
}

func (c *pairCommand) Run(ctx context.Context, con *console) error {
	if err := c.pair(ctx, con); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	return nil
}

func (c *pairCommand) pair(ctx context.Context, con *console) error {
	source, err := input{path: c.File}.open(con)
	if err != nil {
		return err
	}
	defer source.Close()
	file, err := trf.Read(source)
	if err != nil {
		return err
	}
	round := file.NextRound()
	if err := checkPairable(file, round); err != nil {
		return err
	}
	c.warnOfDoubleLosses(con, file, round)
	if file.OpenEnded {
		c.warn(con, fmt.Sprintf("no line 142 gives the number of rounds, so round %d is not taken for the last", round))
		file.Table.Rounds = round + 1
	}
	// A pairing bye without games is what is left of a round that was undone.
	for _, player := range file.Table.Players {
		if player.Entry(round).Outcome == crosstable.PairingBye {
			player.Rounds[round-1] = crosstable.Entry{}
		}
	}

	paired, err := pairing.Dutch(ctx, &file.Table, round)
	if errors.Is(err, pairing.ErrNoPairing) {
		paired, err = c.pairNearest(ctx, con, file, round)
	}
	if err != nil {
		return err
	}
	if len(paired.Boards) == 0 && paired.Bye == 0 {
		return fmt.Errorf("every player is marked as absent from round %d", round)
	}
	return printRound(con.out, file, paired)
}

func checkPairable(file *trf.File, round int) error {
	if file.Table.RoundRobin {
		return errors.New("the event is a round robin, and only a Swiss is paired round by round")
	}
	if !file.OpenEnded && round > file.Table.Rounds {
		return fmt.Errorf("all rounds are paired: the event has %s", counted(file.Table.Rounds, "round"))
	}
	for earlier := 1; earlier < round; earlier++ {
		for i, player := range file.Table.Players {
			if entry := player.Entry(earlier); entry.Outcome == crosstable.Pending {
				return fmt.Errorf("the game between %d and %d in round %d has no result yet",
					file.Number(i+1), file.Number(entry.Opponent), earlier)
			}
		}
	}
	return nil
}

// warnOfDoubleLosses points out what the format allows as a penalty, but is more often
// a result that was corrected on only one of its two lines.
func (c *pairCommand) warnOfDoubleLosses(con *console, file *trf.File, round int) {
	players := file.Table.Players
	for earlier := 1; earlier < round; earlier++ {
		for i, player := range players {
			entry := player.Entry(earlier)
			if entry.Outcome != crosstable.Loss || entry.Opponent <= i+1 {
				continue
			}
			if players[entry.Opponent-1].Entry(earlier).Outcome == crosstable.Loss {
				c.warn(con, fmt.Sprintf("both %d and %d lost their game in round %d",
					file.Number(i+1), file.Number(entry.Opponent), earlier))
			}
		}
	}
}

func (c *pairCommand) pairNearest(ctx context.Context, con *console, file *trf.File, round int) (pairing.Round, error) {
	if !c.Nearest {
		return pairing.Round{}, fmt.Errorf(
			"round %d has no legal pairing; add --nearest for the one that breaks the fewest rules", round)
	}
	paired, breaches, err := pairing.Nearest(ctx, &file.Table, round)
	for _, breach := range breaches {
		var numbers []any
		for _, player := range breach.Players {
			numbers = append(numbers, file.Number(player))
		}
		c.warn(con, fmt.Sprintf(breachWarnings[breach.Kind], numbers...))
	}
	return paired, err
}

var breachWarnings = map[pairing.BreachKind]string{
	pairing.Rematch:   "%d and %d have met before",
	pairing.Avoided:   "%d and %d were to be kept apart",
	pairing.Colours:   "%d has one colour too often",
	pairing.SecondBye: "%d has had a bye or an unplayed win before",
}

func (c *pairCommand) warn(con *console, text string) {
	fmt.Fprintf(con.err, "%s: warning: %s\n", c.File, text)
}

func printRound(out io.Writer, file *trf.File, round pairing.Round) error {
	w := bufio.NewWriter(out)
	for _, board := range round.Boards {
		fmt.Fprintln(w, file.Number(board.Red), file.Number(board.Black))
	}
	if round.Bye != 0 {
		fmt.Fprintln(w, file.Number(round.Bye), 0)
	}
	return w.Flush()
}
