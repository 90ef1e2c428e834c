package libraryapi

import (
	"context"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
)

// LibraryPlayer is a master, a member or anyone else whom the library knows by name.
type LibraryPlayer struct {
	Name   string `json:"name" doc:"Without a team"`
	Source string `json:"source,omitempty" enum:"imported,site" doc:"Where the games came from, if not from anywhere"`
	Games  int    `json:"games" doc:"All of their games from that source"`
}

// LibraryPlayers is the players whose names match.
type LibraryPlayers struct {
	Players []LibraryPlayer `json:"players" doc:"A whole name first, and then those with the most games"`
}

// FilterFields choose the games that are counted.
type FilterFields struct {
	Player string `query:"player" maxLength:"200" doc:"One person's whole name, in any spelling, with or without a team"`
	Side   string `query:"side" enum:"red,black" doc:"The colour that the player had"`
	From   string `query:"from" maxLength:"100" doc:"A year, a month or a day" example:"1995-10"`
	To     string `query:"to" maxLength:"100"`
	Source string `query:"source" enum:"imported,site"`
}

type suggestInput struct {
	Name   string `query:"name" maxLength:"200" doc:"Words that the name must hold, in any spelling"`
	Source string `query:"source" enum:"imported,site"`
	Limit  int    `query:"limit" minimum:"1" maximum:"100" default:"20"`
}

func (a *area) mountPlayers() {
	server.Operation(a.Server, server.Get("/library/players", "find-library-players", "Find the library's players by name"), a.suggest)
}

func (a *area) suggest(ctx context.Context, input *suggestInput) (*server.Reply[LibraryPlayers], error) {
	if err := a.mayLookUp(ctx, nil); err != nil {
		return nil, err
	}
	found, err := a.Library.Suggest(ctx, input.Name, library.Source(input.Source), input.Limit)
	players := make([]LibraryPlayer, len(found))
	for i, player := range found {
		players[i] = LibraryPlayer{player.Name, string(player.Source), player.Games}
	}
	return &server.Reply[LibraryPlayers]{Body: LibraryPlayers{players}}, err
}

func (a *area) filterOf(ctx context.Context, fields *FilterFields) (filter library.Filter, err error) {
	filter.Source = library.Source(fields.Source)
	if fields.Side != "" {
		filter.Side = new(gameapi.ChooseSide(fields.Side))
	}
	if filter.From, err = parseDate(fields.From); err != nil {
		return filter, err
	}
	if filter.To, err = parseDate(fields.To); err != nil {
		return filter, err
	}
	filter.Player, err = a.playerCalled(ctx, fields.Player, filter.Source)
	return filter, err
}

// playerCalled returns nil, which stands for anyone, if no name is given.
func (a *area) playerCalled(ctx context.Context, name string, source library.Source) (*library.Player, error) {
	if strings.TrimSpace(name) == "" {
		return nil, nil
	}
	return a.Library.FindPlayer(ctx, name, source)
}
