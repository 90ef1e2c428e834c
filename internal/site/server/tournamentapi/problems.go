package tournamentapi

import (
	"context"
	"errors"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// statedLimits are the figures that the messages may name.
var statedLimits = []any{
	"MaxName", tournament.MaxNameLength,
	"MaxDescription", tournament.MaxDescriptionLength,
	"MaxRounds", tournament.MaxRounds,
	"MaxPoints", tournament.MaxPoints,
	"MaxRating", tournament.MaxRating,
	"MaxArbiters", tournament.MaxArbiters,
	"MaxAvoids", tournament.MaxAvoids,
	"MaxRematchDays", tournament.MaxRematchDays,
	"MaxHours", int(tournament.MaxArenaLength.Hours()),
	"MaxWaitDays", int(tournament.MaxWait.Hours() / 24),
	"MaxRoundRobin", tournament.RoundRobin.MaxEntrants(),
	"MaxSwiss", tournament.Swiss.MaxEntrants(),
	"MaxArena", tournament.Arena.MaxEntrants(),
	"Reach", tournament.LadderReach,
}

// settingFields names the request's field for each SettingError.
var settingFields = map[string]string{
	"name":         "name",
	"description":  "description",
	"format":       "format",
	"venue":        "venue",
	"rules":        "rules",
	"clock":        "clock",
	"arena-clock":  "clock",
	"points":       "points",
	"tie-breaks":   "tieBreaks",
	"unplayed":     "unplayed",
	"rounds":       "rounds",
	"half-byes":    "halfByes",
	"all-at-once":  "allAtOnce",
	"length":       "length",
	"rematch-days": "rematchDays",
	"starts-at":    "startsAt",
	"break":        "break",
	"interval":     "interval",
}

func (a *api) recogniseRefusals() {
	for _, refusal := range tournament.Refusals() {
		a.Recognise(refusal, refusalStatus(refusal), "tournament-problem."+string(refusal), statedLimits...)
	}
}

func refusalStatus(refusal tournament.Refusal) int {
	switch refusal {
	case tournament.ErrNotInCharge, tournament.ErrNotYours, tournament.ErrRemoved:
		return http.StatusForbidden
	case tournament.ErrBadName, tournament.ErrBadRating, tournament.ErrBadResult, tournament.ErrSamePlayer:
		return http.StatusUnprocessableEntity
	default:
		return http.StatusConflict
	}
}

// reword gives one refusal the message for a particular case, under the same code.
func reword(err error, refusal tournament.Refusal, particular string) error {
	if errors.Is(err, refusal) {
		return server.Refuse(refusalStatus(refusal), "tournament-problem."+particular+"."+string(refusal))
	}
	return err
}

// forOrganisers rewords the refusal of what even an event's arbiter may not do.
func forOrganisers(err error) error { return reword(err, tournament.ErrNotInCharge, "site") }

// explainSetting turns a SettingError into a problem, and leaves other errors alone.
func explainSetting(ctx context.Context, err error) error {
	bad, ok := errors.AsType[*tournament.SettingError](err)
	if !ok {
		return err
	}
	problem := server.Refuse(http.StatusUnprocessableEntity, "tournament-problem.setting."+bad.Setting, statedLimits...)
	problem.Code = "bad-setting"
	problem.Errors = []server.InputDefect{{
		Location: "body." + settingFields[bad.Setting],
		Message:  server.VisitorFrom(ctx).Text.T("tournament-problem.setting."+bad.Setting, statedLimits...),
	}}
	return problem
}
