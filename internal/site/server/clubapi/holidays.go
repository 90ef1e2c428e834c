package clubapi

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/holiday"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
)

// Holidays is a member's allowance, as they see it themselves.
type Holidays struct {
	DaysPerYear int            `json:"daysPerYear"`
	DaysLeft    int            `json:"daysLeft" doc:"The days of this calendar year, in UTC, that have not been begun"`
	Longest     int            `json:"longest" doc:"The most days that the present holiday, or else one that begins now, may last"`
	Automatic   bool           `json:"automatic" doc:"A holiday begins in place of a loss on time"`
	Current     *TakenHoliday  `json:"current,omitempty"`
	Taken       []TakenHoliday `json:"taken" doc:"All that have begun, oldest first"`
}

// TakenHoliday is one of a member's holidays.
type TakenHoliday struct {
	Since time.Time `json:"since"`
	gameapi.Holiday
	Days int `json:"days" doc:"What it costs if it lasts until then"`
}

// HolidayRequest asks for a holiday.
type HolidayRequest struct {
	Days int `json:"days" doc:"Of 24 hours each, counted from the holiday's start"`
}

// AutomaticHolidays chooses what happens when a member's time is up.
type AutomaticHolidays struct {
	Automatic bool `json:"automatic" doc:"A holiday begins in place of a loss on time"`
}

// holidayAPI has a limit of its own, because a change locks all of a member's games.
type holidayAPI struct {
	*server.Server
	changes *server.Limit
}

func (a *api) mountHolidays() {
	s := a.Server
	h := holidayAPI{Server: s, changes: s.NewLimit(60, time.Hour)}
	server.Operation(s, server.Get("/account/holiday", "get-holidays", "Read my holidays and the days that are left"), h.get)
	server.Operation(s, server.Put("/account/holiday", "take-holiday", "Begin a holiday, or change its length"), h.take)
	server.Operation(s, server.Delete("/account/holiday", "end-holiday", "End my holiday"), h.end)
	server.Operation(s, server.Put("/account/holiday/automatic", "set-automatic-holidays", "Choose a holiday over a loss on time"), h.setAutomatic)
}

func (h holidayAPI) get(ctx context.Context, _ *struct{}) (*server.Reply[Holidays], error) {
	member, err := server.RequireMember(ctx)
	if err != nil {
		return nil, err
	}
	return server.ReplyWith(viewHolidays(ctx, h.Server, member.ID))
}

func (h holidayAPI) take(ctx context.Context, input *struct{ Body HolidayRequest }) (*server.Reply[Holidays], error) {
	return h.change(ctx, func(member int64) error {
		return explainHoliday(h.Games.TakeHoliday(ctx, member, input.Body.Days))
	})
}

func (h holidayAPI) end(ctx context.Context, _ *struct{}) (*server.Reply[Holidays], error) {
	return h.change(ctx, func(member int64) error { return h.Games.EndHoliday(ctx, member) })
}

func (h holidayAPI) setAutomatic(ctx context.Context, input *struct{ Body AutomaticHolidays }) (*server.Reply[Holidays], error) {
	return h.change(ctx, func(member int64) error {
		return h.Games.SetAutomaticHolidays(ctx, member, input.Body.Automatic)
	})
}

func (h holidayAPI) change(ctx context.Context, apply func(member int64) error) (*server.Reply[Holidays], error) {
	member, err := server.RequireMember(ctx)
	if err != nil {
		return nil, err
	}
	if err := h.changes.ByUser(ctx); err != nil {
		return nil, err
	}
	if err := apply(member.ID); err != nil {
		return nil, err
	}
	return server.ReplyWith(viewHolidays(ctx, h.Server, member.ID))
}

func explainHoliday(err error) error {
	refused, ok := errors.AsType[*holiday.LengthError](err)
	switch {
	case !ok:
		return err
	case refused.Most == 0:
		return server.Refuse(http.StatusConflict, "holiday.problem.no-holiday-left")
	default:
		return server.Refuse(http.StatusUnprocessableEntity, "holiday.problem.holiday-length", "Least", refused.Least, "Most", refused.Most)
	}
}

func viewHolidays(ctx context.Context, s *server.Server, member int64) (Holidays, error) {
	allowance, err := holiday.Load(ctx, s.DB, member)
	now := s.Now()
	view := Holidays{
		DaysPerYear: holiday.DaysPerYear,
		DaysLeft:    allowance.DaysLeft(now),
		Longest:     allowance.Longest(now),
		Automatic:   allowance.Automatic,
		Taken:       make([]TakenHoliday, len(allowance.Periods)),
	}
	for i, period := range allowance.Periods {
		view.Taken[i] = TakenHoliday{Since: period.Start, Holiday: gameapi.Holiday(period.Holiday), Days: period.Days()}
	}
	if allowance.Current(now).Covers(now) {
		view.Current = &view.Taken[len(view.Taken)-1]
	}
	return view, err
}

// currentHoliday returns what others may know of a member's holidays.
func (a *api) currentHoliday(ctx context.Context, member int64) (*gameapi.Holiday, error) {
	allowance, err := holiday.Load(ctx, a.DB, member)
	return gameapi.HolidayOf(allowance.Current(a.Now()).Holiday), err
}
