package libraryapi

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// LibraryGame is a game as lists show it.
type LibraryGame struct {
	ID        int64          `json:"id"`
	SiteGame  string         `json:"siteGame,omitempty" doc:"The ID under /games of a game played here"`
	Red       string         `json:"red" doc:"Empty for a guest, or if not known"`
	Black     string         `json:"black"`
	Event     string         `json:"event"`
	Date      string         `json:"date" doc:"As much of YYYY-MM-DD as is known"`
	Result    xiangqi.Result `json:"result"`
	ECCO      string         `json:"ecco" doc:"The code in the imported file's own tag, if any"`
	Opening   *OpeningName   `json:"opening,omitempty" doc:"By the moves"`
	Plies     int            `json:"plies"`
	Annotated bool           `json:"annotated" doc:"It has comments or variations"`
	Ply       int            `json:"ply" doc:"The moves that lead to the position that was asked for"`

	RedPlayer   string `json:"redPlayer,omitempty" doc:"In a list, the name by which filters know Red, without a team"`
	BlackPlayer string `json:"blackPlayer,omitempty"`
}

// LibraryPage is some of the games that a search found, newest first.
type LibraryPage struct {
	ResultCounts
	Found []LibraryGame `json:"found"`
	server.NextPage
}

// ResultCounts tallies games by result.
type ResultCounts library.Counts

// LibraryRecord is a game with its moves and tags.
type LibraryRecord struct {
	LibraryGame
	FEN   string            `json:"fen" doc:"The start"`
	Moves []string          `json:"moves"`
	Tags  map[string]string `json:"tags"`
}

// SearchFields choose games, for a list or for a file.
type SearchFields struct {
	Player   string `query:"player" maxLength:"200" doc:"Words that a player's name must hold, in any spelling"`
	Exact    bool   `query:"exact" doc:"player is one person's whole name, as in the explorer"`
	Side     string `query:"side" enum:"red,black" doc:"The colour that the player had"`
	Opponent string `query:"opponent" maxLength:"100"`
	Event    string `query:"event" maxLength:"100"`
	From     string `query:"from" maxLength:"100" doc:"A year, a month or a day" example:"1995-10"`
	To       string `query:"to" maxLength:"100"`
	Result   string `query:"result" enum:"1-0,0-1,1/2-1/2,*"`
	ECCO     string `query:"ecco" maxLength:"100" doc:"An opening: a code, its beginning, a range such as C40-C49, or words of its name in any language" example:"C4"`
	FEN      string `query:"fen" maxLength:"2000" doc:"A position that the game reached"`
	Source   string `query:"source" enum:"imported,site"`
}

type searchInput struct {
	SearchFields
	server.Paging
}

// LibraryPath names a game or an import of the library.
type LibraryPath struct {
	ID int64 `path:"id"`
}

type downloadInput struct {
	LibraryPath
	Format format.Format `query:"format" enum:"pgn,xqf,dhtmlxq,wxf,text,json" default:"pgn"`
}

func (a *area) mountSearch() {
	server.Operation(a.Server, server.Get("/library/games", "search-library", "Search the library"),
		func(ctx context.Context, input *searchInput) (*server.Reply[LibraryPage], error) {
			page, err := a.search(ctx, input)
			return &server.Reply[LibraryPage]{Body: page}, err
		})
	get := server.Get("/library/games/{id}", "get-library-game", "Get a game of the library")
	server.Operation(a.Server, server.Bulky(get), a.getGame)
	download := server.Get("/library/games/{id}/download", "download-library-game",
		"Get a game of the library as a file, with its comments and variations")
	server.Operation(a.Server, server.Bulky(download), a.download)
}

func (a *area) search(ctx context.Context, input *searchInput) (LibraryPage, error) {
	query, err := a.allowedQuery(ctx, &input.SearchFields)
	if err != nil {
		return LibraryPage{}, err
	}
	query.Before, query.Limit = input.Cursor(), input.Limit
	page, err := a.Library.Search(ctx, query)
	return LibraryPage{ResultCounts(page.Totals), listGames(ctx, page.Games, query.Position), server.PageAt(page.Next)}, err
}

func (a *area) allowedQuery(ctx context.Context, fields *SearchFields) (library.Query, error) {
	query, err := fields.query()
	if err == nil {
		err = a.mayLookUp(ctx, query.Position)
	}
	if err == nil && fields.Exact {
		query.Player = ""
		query.Person, err = a.playerCalled(ctx, fields.Player, query.Source)
	}
	return query, err
}

// mayLookUp keeps the masters' moves from a player who faces that position in a
// game that forbids engine help.
func (a *area) mayLookUp(ctx context.Context, position *xiangqi.Position) error {
	if err := a.lookups.ByUser(ctx); err != nil || position == nil {
		return err
	}
	return a.Games.MayAnalyse(ctx, server.VisitorFrom(ctx).UserID(), *position)
}

func (input *SearchFields) query() (query library.Query, err error) {
	query = library.Query{
		Player: input.Player, Opponent: input.Opponent, Event: input.Event, ECCO: input.ECCO,
		Result: xiangqi.Result(input.Result), Source: library.Source(input.Source),
	}
	if input.Side != "" {
		query.Side = new(gameapi.ChooseSide(input.Side))
	}
	if library.CheckOpenings(input.ECCO) != nil {
		return query, server.Refuse(http.StatusUnprocessableEntity, "library.bad-ecco", "Text", input.ECCO)
	}
	if query.From, err = parseDate(input.From); err != nil {
		return query, err
	}
	if query.To, err = parseDate(input.To); err != nil {
		return query, err
	}
	if strings.TrimSpace(input.FEN) != "" {
		position, err := xiangqi.ParseFEN(input.FEN)
		query.Position = &position
		return query, err
	}
	return query, nil
}

func parseDate(text string) (library.Date, error) {
	date, ok := library.ParseWholeDate(text)
	if !ok && strings.TrimSpace(text) != "" {
		return 0, server.Refuse(http.StatusUnprocessableEntity, "library.bad-date", "Text", text)
	}
	return date, nil
}

// listGames gives each game the ply of the position, which may be nil.
func listGames(ctx context.Context, games []library.Game, position *xiangqi.Position) []LibraryGame {
	list := make([]LibraryGame, len(games))
	for i, game := range games {
		list[i] = describeGame(server.VisitorFrom(ctx).Text, game)
		list[i].RedPlayer, list[i].BlackPlayer = game.Players[xiangqi.Red], game.Players[xiangqi.Black]
		if position != nil {
			list[i].Ply = max(game.PlyOf(*position), 0)
		}
	}
	return list
}

func describeGame(language *i18n.Language, game library.Game) LibraryGame {
	return LibraryGame{
		ID: game.ID, SiteGame: game.SiteGame, Red: game.Red, Black: game.Black, Event: game.Event,
		Date: game.Date.String(), Result: game.Result, ECCO: game.ECCO, Plies: len(game.Moves),
		Annotated: game.Annotated, Opening: nameOf(language, game.Opening()),
	}
}

func (a *area) getGame(ctx context.Context, input *LibraryPath) (*server.Reply[LibraryRecord], error) {
	game, err := a.Library.Game(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	written, err := a.Library.Record(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	tags := map[string]string{}
	for _, tag := range written.Tags {
		tags[tag.Name] = written.Tags.Get(tag.Name)
	}
	summary := describeGame(server.VisitorFrom(ctx).Text, game)
	return &server.Reply[LibraryRecord]{Body: LibraryRecord{summary, game.Start.FEN(), moveNames(game.Moves), tags}}, nil
}

func (a *area) download(ctx context.Context, input *downloadInput) (*server.File, error) {
	if err := a.mayLookUp(ctx, nil); err != nil {
		return nil, err
	}
	game, err := a.Library.Record(ctx, input.ID)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	writer, err := format.NewWriter(&content, writeOptions(ctx, input.Format))
	if err == nil {
		_, err = writer.Write(game)
	}
	return &server.File{
		ContentType: "application/octet-stream",
		Disposition: fmt.Sprintf(`attachment; filename="chuhe-library-%d%s"`, input.ID, input.Format.Extension()),
		Body:        content.Bytes(),
	}, err
}

func moveNames(moves []xiangqi.Move) []string {
	names := make([]string, len(moves))
	for i, move := range moves {
		names[i] = move.String()
	}
	return names
}
