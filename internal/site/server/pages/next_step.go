package pages

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/ladder"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
)

// For so long after its last use, the ladder or the path is what a visitor is busy with.
const (
	ladderUnderWay = 24 * time.Hour
	pathUnderWay   = 7 * 24 * time.Hour
)

// nextStep is the one thing that the home page suggests. Its button's text is the
// message step.KIND.action.
type nextStep struct {
	Kind, Address string
	Title, Detail string
	Due           string
	Done, Total   int // for a bar, if there is a Total

	// Like is the game whose terms let the button start the next at once, with no form.
	Like *gameapi.GameSummary

	// Its picture is one of these.
	Icon, Piece string
	Rung        int
}

// learner is what the next step is chosen from. Homework comes before any of it.
type learner struct {
	text    *i18n.Language
	now     time.Time
	games   []myGame
	path    curriculum.Progress
	ladder  ladder.Ladder
	puzzles puzzle.Agenda
}

// loadNextStep takes the games that the page has read already. It makes no query for a stranger.
func loadNextStep(ctx context.Context, s *server.Server, games myGames) (step nextStep, err error) {
	visitor := server.VisitorFrom(ctx)
	user := visitor.UserID()
	l := learner{text: visitor.Text, now: s.Now().In(visitor.Zone()), games: slices.Concat(games.Waiting, games.Others)}
	if user != 0 {
		homework, found, err := s.Classes.NextHomework(ctx, user)
		if err != nil {
			return step, err
		}
		if found {
			return l.homeworkStep(homework), nil
		}
	}
	if l.path, err = curriculum.ReadProgress(ctx, s.DB, user); err != nil {
		return step, err
	}
	if l.ladder, err = ladder.Read(ctx, s.DB, user); err != nil {
		return step, err
	}
	l.puzzles, err = s.Puzzles.Agenda(ctx, user, l.now)
	return l.step(), err
}

// step prefers what cannot wait, then what the visitor is busy with, then what is
// due today, and then whatever is left.
func (l learner) step() nextStep {
	onPath, hasPath := l.path.Next()
	hasOpponent := l.ladder.Next() > 0
	streak := l.puzzles.Streak
	played := l.latestLadderGame(l.path.LastTried())
	isClimbing := played != nil && l.now.Sub(played.CreatedAt) < ladderUnderWay
	isStudying := l.now.Sub(l.path.LastTried()) < pathUnderWay
	isNew := !l.knowsTheGame() && streak.Best == 0
	prefersPath := !l.knowsTheGame() || l.path.IsStarted() && played == nil

	switch {
	case isClimbing && played.Status == game.Playing:
		return l.gameStep(played)
	case streak.Current > 0 && !streak.SolvedToday:
		return l.streakStep()
	case isClimbing && l.ladder.Highest() > 0 && hasOpponent:
		return l.opponentStep()
	case hasPath && (isStudying || isNew):
		return l.pathStep(onPath)
	case !l.puzzles.DailyDone:
		return l.dailyStep()
	case len(l.puzzles.Missed.Due(l.now)) > 0:
		return l.missedStep()
	case hasPath && (prefersPath || !hasOpponent):
		return l.pathStep(onPath)
	case hasOpponent:
		return l.opponentStep()
	default:
		return l.puzzlesStep()
	}
}

// latestLadderGame returns nil unless that game began after a given time.
func (l learner) latestLadderGame(since time.Time) (latest *myGame) {
	for _, played := range l.games {
		if played.Ladder && played.Status != game.Aborted && played.CreatedAt.After(since) {
			latest, since = &played, played.CreatedAt
		}
	}
	return latest
}

// knowsTheGame reports whether the visitor has beaten a level, or plays people.
func (l learner) knowsTheGame() bool {
	return l.ladder.Highest() > 0 || slices.ContainsFunc(l.games, func(played myGame) bool {
		return played.Opponent == game.Friend && played.Status != game.Waiting
	})
}

func (l learner) plainStep(kind, address, icon string) nextStep {
	return nextStep{
		Kind:    kind,
		Address: address,
		Title:   l.text.T("step." + kind + ".title"),
		Detail:  l.text.T("step." + kind + ".detail"),
		Icon:    icon,
	}
}

func (l learner) homeworkStep(homework class.Assignment) nextStep {
	done, total := homework.Solved, len(homework.Material.Items)
	return nextStep{
		Kind:    "homework",
		Address: homework.Address(),
		Title:   homework.Material.Title(l.text),
		Detail:  l.text.T("step.homework.detail", "Class", homework.ClassName, "Done", done, "Total", total),
		Due:     l.describeDue(homework.Due),
		Done:    done,
		Total:   total,
		Icon:    "edit",
	}
}

// describeDue counts the days of the visitor's calendar.
func (l learner) describeDue(due time.Time) string {
	date := func(t time.Time) time.Time {
		year, month, day := t.In(l.now.Location()).Date()
		return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	}
	switch days := int(date(due).Sub(date(l.now)).Hours() / 24); {
	case due.Before(l.now):
		return l.text.T("step.homework.late")
	case days == 0:
		return l.text.T("step.homework.today")
	default:
		return l.text.T("step.homework.later", "Count", days)
	}
}

func (l learner) pathStep(place curriculum.Step) nextStep {
	if !l.path.IsStarted() {
		step := l.plainStep("start", place.Address(), "")
		step.Piece = "red-" + place.Stage.Emblem.String()
		return step
	}
	done, total := l.path.Count(place.Stage)
	return nextStep{
		Kind:    "path",
		Address: place.Address(),
		Title:   place.Name(l.text),
		Detail:  l.text.T("step.path.detail", "Stage", place.Stage.Name(l.text), "Done", done, "Total", total),
		Done:    done,
		Total:   total,
		Piece:   "red-" + place.Stage.Emblem.String(),
	}
}

// opponentStep goes back to an unfinished game against the next opponent, however old, before it offers another.
func (l learner) opponentStep() nextStep {
	for _, played := range l.games {
		if played.Ladder && played.Rung == l.ladder.Next() && played.Status == game.Playing {
			return l.gameStep(&played)
		}
	}
	rung := strconv.Itoa(l.ladder.Next())
	step := nextStep{
		Kind:    "opponent",
		Address: "/new?opponent=computer&level=" + rung,
		Title:   l.text.T("ladder.names." + rung),
		Detail:  l.text.T("ladder.characters." + rung),
		Rung:    l.ladder.Next(),
	}
	if latest := l.latestLadderGame(time.Time{}); latest != nil {
		step.Like = &latest.GameSummary
	}
	return step
}

func (l learner) gameStep(unfinished *myGame) nextStep {
	return nextStep{
		Kind:    "game",
		Address: "/game/" + unfinished.ID,
		Title:   l.text.T("ladder.names." + strconv.Itoa(unfinished.Rung)),
		Detail:  l.text.T("step.game.detail"),
		Rung:    unfinished.Rung,
	}
}

func (l learner) dailyStep() nextStep { return l.plainStep("daily", "/puzzles/daily", "star") }

func (l learner) puzzlesStep() nextStep { return l.plainStep("puzzles", "/puzzles", "star") }

// streakStep offers any puzzle once the daily one has been given up.
func (l learner) streakStep() nextStep {
	step := l.dailyStep()
	if l.puzzles.DailyDone {
		step = l.puzzlesStep()
	}
	step.Detail = l.text.T("step.daily.streak", "Count", l.puzzles.Streak.Current)
	return step
}

func (l learner) missedStep() nextStep {
	return nextStep{
		Kind:    "missed",
		Address: "/puzzles?missed=true",
		Title:   l.text.T("step.missed.title"),
		Detail:  l.text.T("step.missed.detail", "Count", len(l.puzzles.Missed.Due(l.now))),
		Icon:    "repeat",
	}
}
