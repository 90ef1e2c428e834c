package libraryapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/prepare"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const recentGames = 8

// Preparation is what the library knows of one player.
type Preparation struct {
	Name      string `json:"name" doc:"Without a team"`
	Member    bool   `json:"member" doc:"The name is a member's"`
	Namesakes bool   `json:"namesakes" doc:"Both imported games and games played here are counted, and may be two people's"`
	Games     int    `json:"games" doc:"All that pass the filter"`
	Earliest  string `json:"earliest,omitempty" doc:"The first date among them, as much of YYYY-MM-DD as is known"`
	Latest    string `json:"latest,omitempty"`

	Red    PlayerColour `json:"red"`
	Black  PlayerColour `json:"black"`
	Recent []RecentGame `json:"recent" doc:"The newest first"`
}

// PlayerResults counts games as one player saw them.
type PlayerResults struct {
	Games  int      `json:"games" doc:"Includes games whose result is not known"`
	Wins   int      `json:"wins"`
	Draws  int      `json:"draws"`
	Losses int      `json:"losses"`
	Score  *float64 `json:"score,omitempty" doc:"The player's share of the points, from 0 to 1; absent if no game has a result"`
}

// PlayerColour is what a player does with one colour.
type PlayerColour struct {
	PlayerResults
	Families     []PlayerOpening `json:"families" doc:"The most played first"`
	Unclassified int             `json:"unclassified" doc:"Games from a set position, which have no opening"`
	WeakSpots    []PlayerOpening `json:"weakSpots" doc:"Where the score is well below the colour's, the surest first"`
}

// PlayerOpening is how a player has fared in a family of openings, or under one code.
type PlayerOpening struct {
	ECCO string `json:"ecco" doc:"A code or a range, as the library's search takes it" example:"C17-C49"`
	Name string `json:"name" doc:"In the visitor's language"`
	PlayerResults
	Codes []PlayerOpening `json:"codes,omitempty" doc:"A family's single codes, the most played first"`
}

// RecentGame is one of a player's games.
type RecentGame struct {
	LibraryGame
	Side    string `json:"side" enum:"red,black" doc:"The player's"`
	Outcome string `json:"outcome,omitempty" enum:"win,draw,loss" doc:"The player's; absent if the result is not known"`
}

func (a *area) mountPreparation() {
	get := server.Get("/library/preparation", "get-preparation", "Sum up one player's games by colour and opening")
	server.Operation(a.Server, get, func(ctx context.Context, input *FilterFields) (*server.Reply[Preparation], error) {
		preparation, err := a.preparation(ctx, input)
		return &server.Reply[Preparation]{Body: preparation}, err
	})
}

// preparation gives the name and whether it is a member's, even with an error about the dates.
func (a *area) preparation(ctx context.Context, fields *FilterFields) (view Preparation, err error) {
	if err := a.mayLookUp(ctx, nil); err != nil {
		return view, err
	}
	view, player, err := a.introduce(ctx, fields.Player, library.Source(fields.Source))
	if err != nil {
		return view, err
	}
	filter, err := a.filterOf(ctx, &FilterFields{Side: fields.Side, From: fields.From, To: fields.To, Source: fields.Source})
	if err != nil {
		return view, err
	}
	filter.Player = player
	played, err := a.Library.PlayedGames(ctx, filter)
	if err != nil {
		return view, err
	}
	language := server.VisitorFrom(ctx).Text
	view.Games = len(played)
	view.Earliest, view.Latest = datesOf(played)
	view.Red = viewColour(language, prepare.Summarise(played, xiangqi.Red))
	view.Black = viewColour(language, prepare.Summarise(played, xiangqi.Black))
	view.Recent, err = a.viewRecent(ctx, played[:min(len(played), recentGames)])
	return view, err
}

// introduce looks in both sources, so that a player is not unknown merely because one has none of their games.
func (a *area) introduce(ctx context.Context, name string, source library.Source) (Preparation, *library.Player, error) {
	player, err := a.Library.FindPlayer(ctx, name, "")
	if err != nil {
		return Preparation{}, nil, err
	}
	if player.Games == 0 && player.Member == 0 {
		return Preparation{}, nil, server.Refuse(http.StatusNotFound, "prepare.no-such-player", "Name", player.Name)
	}
	imported, err := a.Library.FindPlayer(ctx, name, library.Imported)
	if err != nil {
		return Preparation{}, nil, err
	}
	if source == library.Imported && imported.Games > 0 && imported.Name != player.Name {
		player = imported // whose name only folds like a member's
	}
	namesakes := source == "" && imported.Games > 0 && imported.Games < player.Games
	return Preparation{Name: player.Name, Member: player.Member != 0, Namesakes: namesakes}, player, nil
}

// datesOf takes the newest game first, and so those with no date last.
func datesOf(played []library.PlayedGame) (earliest, latest string) {
	for len(played) > 0 && played[len(played)-1].Date == 0 {
		played = played[:len(played)-1]
	}
	if len(played) == 0 {
		return "", ""
	}
	return played[len(played)-1].Date.String(), played[0].Date.String()
}

func viewColour(language *i18n.Language, colour prepare.Colour) PlayerColour {
	return PlayerColour{
		PlayerResults: viewResults(colour.Results),
		Families:      viewOpenings(language, colour.Families),
		Unclassified:  colour.Unclassified,
		WeakSpots:     viewOpenings(language, colour.WeakSpots),
	}
}

func viewOpenings(language *i18n.Language, openings []prepare.Opening) []PlayerOpening {
	views := make([]PlayerOpening, len(openings))
	for i, opening := range openings {
		views[i] = PlayerOpening{
			ECCO: opening.Codes.String(), Name: opening.Codes.Name(language),
			PlayerResults: viewResults(opening.Results), Codes: viewOpenings(language, opening.Members),
		}
	}
	return views
}

func viewResults(results prepare.Results) PlayerResults {
	view := PlayerResults{Games: results.Games, Wins: results.Wins, Draws: results.Draws, Losses: results.Losses}
	if results.Finished() > 0 {
		view.Score = new(results.Score())
	}
	return view
}

func (a *area) viewRecent(ctx context.Context, played []library.PlayedGame) ([]RecentGame, error) {
	var ids []int64
	byID := map[int64]library.PlayedGame{}
	for _, game := range played {
		ids, byID[game.ID] = append(ids, game.ID), game
	}
	games, err := a.Library.Games(ctx, ids)
	recent := make([]RecentGame, len(games))
	for i, game := range listGames(ctx, games, nil) {
		recent[i] = RecentGame{game, byID[game.ID].Side.String(), string(prepare.OutcomeOf(byID[game.ID]))}
	}
	return recent, err
}
