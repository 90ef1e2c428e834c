package gameapi

import (
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Holiday is a member's absence, as everyone sees it.
type Holiday struct {
	Until     time.Time `json:"until" doc:"When it ends, unless the member comes back sooner"`
	Automatic bool      `json:"automatic,omitempty" doc:"It began in place of a loss on time, and ends with the member's next move"`
}

// GameHolidays are the holidays that stop a game's clocks.
type GameHolidays struct {
	Red   *Holiday `json:"red,omitempty"`
	Black *Holiday `json:"black,omitempty"`
}

// HolidayOf returns nil for no holiday.
func HolidayOf(holiday game.Holiday) *Holiday {
	if holiday == (game.Holiday{}) {
		return nil
	}
	return new(Holiday(holiday))
}

func viewHolidays(state *game.State) *GameHolidays {
	if state.Holidays == [2]game.Holiday{} {
		return nil
	}
	return &GameHolidays{Red: HolidayOf(state.Holidays[xiangqi.Red]), Black: HolidayOf(state.Holidays[xiangqi.Black])}
}
