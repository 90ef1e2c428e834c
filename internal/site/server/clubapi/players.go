package clubapi

import (
	"context"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Profile is a member with their ratings and results.
type Profile struct {
	club.Member
	Ratings []rating.Rating  `json:"ratings" doc:"The most played speed first"`
	Results club.Tally       `json:"results" doc:"Of finished games against people"`
	Holiday *gameapi.Holiday `json:"holiday,omitempty" doc:"Present while the member is on one"`
}

// MemberList is the result of a search.
type MemberList struct {
	Players    []club.Member `json:"players"`
	NextOffset int           `json:"nextOffset,omitempty" doc:"Absent on the last page"`
}

// RatingHistory is a rating over time.
type RatingHistory struct {
	Points []rating.RatingPoint `json:"points" doc:"Oldest first; a long history is thinned to 400 points"`
}

// Leaderboard is one page of the ranking at a speed.
type Leaderboard struct {
	Leaders    []rating.Leader `json:"leaders"`
	NextOffset int             `json:"nextOffset,omitempty" doc:"Absent on the last page"`
}

// PlayerPath is the input of an operation on one member.
type PlayerPath struct {
	Name string `path:"name" maxLength:"200"`
}

// RatedSpeed chooses one of the ratings.
type RatedSpeed struct {
	Speed game.Speed `query:"speed" required:"true" enum:"bullet,blitz,rapid,classical,correspondence,real-board"`
}

type searchInput struct {
	Text   string `query:"name" maxLength:"200" doc:"Part of a name; the newest members by default"`
	Offset int    `query:"offset" minimum:"0" maximum:"100000"`
	Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"20"`
}

type ratingHistoryInput struct {
	PlayerPath
	RatedSpeed
}

type playerGamesInput struct {
	PlayerPath
	Status string `query:"status" enum:"finished,playing" default:"finished"`
	Rated  bool   `query:"rated" doc:"Only rated games"`
	server.Paging
}

type leaderboardInput struct {
	RatedSpeed
	Offset int `query:"offset" minimum:"0" maximum:"100000"`
	Limit  int `query:"limit" minimum:"1" maximum:"200" default:"50"`
}

func (a *api) mountPlayers() {
	s := a.Server
	server.Operation(s, server.Get("/players", "search-players", "Find members by name"), a.searchPlayers)
	server.Operation(s, server.Get("/players/{name}", "get-player", "Read a member's profile"), a.getPlayer)
	server.Operation(s, server.Get("/players/{name}/ratings", "get-rating-history", "Read a rating over time"), a.getRatingHistory)
	server.Operation(s, server.Get("/players/{name}/games", "list-player-games", "List a member's games, newest first"), a.listPlayerGames)
	server.Operation(s, server.Get("/leaderboard", "get-leaderboard", "Rank members by rating"), a.getLeaderboard)
}

func (a *api) searchPlayers(ctx context.Context, input *searchInput) (*server.Reply[MemberList], error) {
	if err := a.limits.searches.ByUser(ctx); err != nil {
		return nil, err
	}
	members, err := a.Club.SearchMembers(ctx, input.Text, input.Offset, input.Limit+1)
	if len(members) > input.Limit {
		return server.ReplyWith(MemberList{Players: members[:input.Limit], NextOffset: input.Offset + input.Limit}, err)
	}
	return server.ReplyWith(MemberList{Players: members}, err)
}

func (a *api) getPlayer(ctx context.Context, input *PlayerPath) (*server.Reply[Profile], error) {
	return server.ReplyWith(a.profile(ctx, input.Name))
}

func (a *api) profile(ctx context.Context, name string) (profile Profile, err error) {
	if profile.Member, err = a.Club.Member(ctx, name); err != nil {
		return profile, err
	}
	if profile.Ratings, err = rating.OfUser(ctx, a.DB, profile.ID); err != nil {
		return profile, err
	}
	if profile.Holiday, err = a.currentHoliday(ctx, profile.ID); err != nil {
		return profile, err
	}
	stats, err := a.Club.Statistics(ctx, club.StatisticsFilter{Player: profile.ID, Opponent: game.Friend})
	profile.Results = stats.Total
	return profile, err
}

func (a *api) getRatingHistory(ctx context.Context, input *ratingHistoryInput) (*server.Reply[RatingHistory], error) {
	member, err := a.Club.Member(ctx, input.Name)
	if err != nil {
		return nil, err
	}
	points, err := rating.History(ctx, a.DB, member.ID, input.Speed)
	return server.ReplyWith(RatingHistory{points}, err)
}

func (a *api) listPlayerGames(ctx context.Context, input *playerGamesInput) (*server.Reply[gameapi.GameList], error) {
	member, err := a.Club.Member(ctx, input.Name)
	if err != nil {
		return nil, err
	}
	list, err := gameapi.List(ctx, a.Server, store.GameFilter{
		Player:   member.ID,
		Finished: input.Status == "finished",
		Ongoing:  input.Status == "playing",
		Rated:    input.Rated,
		Before:   input.Cursor(),
		Limit:    input.Limit,
	})
	// The ID of a waiting game is a private invitation to its free seat.
	list.Games = slices.DeleteFunc(list.Games, func(g gameapi.GameSummary) bool { return g.Status == game.Waiting })
	return server.ReplyWith(list, err)
}

func (a *api) getLeaderboard(ctx context.Context, input *leaderboardInput) (*server.Reply[Leaderboard], error) {
	return server.ReplyWith(a.leaderboard(ctx, input.Speed, input.Offset, input.Limit))
}

func (a *api) leaderboard(ctx context.Context, speed game.Speed, offset, limit int) (Leaderboard, error) {
	leaders, err := rating.Leaderboard(ctx, a.DB, speed, offset, limit+1)
	if len(leaders) > limit {
		return Leaderboard{Leaders: leaders[:limit], NextOffset: offset + limit}, err
	}
	return Leaderboard{Leaders: leaders}, err
}
