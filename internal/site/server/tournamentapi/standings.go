package tournamentapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

// TournamentStandings are a page of an event's standings.
type TournamentStandings struct {
	Version   int64                `json:"version" doc:"The event's, so that a reader of several pages can tell if it changed"`
	TieBreaks []tieBreakName       `json:"tieBreaks" doc:"The names of each line's tie-breaks"`
	Standings []TournamentStanding `json:"standings" doc:"The best first"`
	server.NextPage
}

// TournamentStanding is one entrant's place.
type TournamentStanding struct {
	Entrant     TournamentEntrant `json:"entrant"`
	Rank        int               `json:"rank" doc:"Shared by those who are level; 0 for one who left a round robin early"`
	Points      float64           `json:"points"`
	Wins        int               `json:"wins" doc:"Of games that were played"`
	Draws       int               `json:"draws"`
	Losses      int               `json:"losses"`
	TieBreaks   []float64         `json:"tieBreaks,omitempty"`
	Performance int               `json:"performance,omitempty" doc:"Breaks ties in an arena"`
	OnStreak    bool              `json:"onStreak,omitempty" doc:"In an arena, the next game counts double"`
	Step        int               `json:"step,omitempty" doc:"On a ladder, from 1 at the bottom"`
}

// TournamentCard is all that one entrant has done in an event.
type TournamentCard struct {
	Entrant  TournamentEntrant   `json:"entrant"`
	Standing *TournamentStanding `json:"standing,omitempty" doc:"Absent for one who is not yet in the table"`
	Scores   []TournamentScore   `json:"scores" doc:"One for each round that has started, or else for each board"`
	Byes     []TournamentBye     `json:"byes" doc:"Including those asked for in later rounds"`
	Workings []TournamentWorking `json:"workings" doc:"How each tie-break came about"`
}

// TournamentScore is what one round or board brought an entrant.
type TournamentScore struct {
	Round    int                  `json:"round,omitempty"`
	Board    int64                `json:"board,omitempty" doc:"The board's ID. Absent for a bye"`
	Game     string               `json:"game,omitempty"`
	Opponent *TournamentPlayer    `json:"opponent,omitempty"`
	Side     string               `json:"side,omitempty" enum:"red,black"`
	Outcome  crosstable.Outcome   `json:"outcome" enum:"pending,win,draw,loss,forfeit-win,forfeit-loss,pairing-bye,full-bye,half-bye,absent"`
	Points   float64              `json:"points"`
	Note     tournament.ScoreNote `json:"note,omitempty" enum:"doubled,short-draw,too-late,opponent-left" doc:"Why a game did not bring the usual points"`
}

// TournamentWorking shows how a tie-break's figure came about.
type TournamentWorking struct {
	TieBreak tieBreakName     `json:"tieBreak"`
	Total    float64          `json:"total" doc:"The sum of the parts that are not dropped"`
	Parts    []TournamentPart `json:"parts"`
}

// TournamentPart is what one round adds to a tie-break.
type TournamentPart struct {
	Round    int               `json:"round"`
	Opponent *TournamentPlayer `json:"opponent,omitempty"`
	Value    float64           `json:"value"`
	Dropped  bool              `json:"dropped,omitempty"`
	Note     noteName          `json:"note,omitempty" doc:"Why the part differs from the plain rule"`
}

func (a *api) mountStandings() {
	mountRead(a, route(http.MethodGet, "/standings", "get-standings", "List an event's standings"), listStandings)
	mountRead(a, route(http.MethodGet, "/entrants/{entrant}", "get-entrant", "Get an entrant's results and the working of their tie-breaks"),
		entrantCard)
}

func listStandings(_ context.Context, event *tournament.Snapshot, in *pagedRequest) (TournamentStandings, error) {
	standings, next := pageOf(event.Standings(), in.Paging)
	page := TournamentStandings{
		Version:   event.Version,
		TieBreaks: []tieBreakName{},
		Standings: viewAll(standings, viewStanding),
		NextPage:  next,
	}
	if event.Format.InRounds() {
		page.TieBreaks = convertAll[tieBreakName](event.TieBreaks)
	}
	return page, nil
}

func entrantCard(_ context.Context, event *tournament.Snapshot, in *EntrantPath) (card TournamentCard, err error) {
	entrant := event.Entrant(in.Entrant)
	if card.Entrant, err = viewFound(entrant); err != nil {
		return card, err
	}
	card.Scores = []TournamentScore{}
	for _, standing := range event.Standings() {
		if standing.Entrant.ID == entrant.ID {
			card.Standing, card.Scores = new(viewStanding(standing)), viewAll(standing.Scores, viewScore)
		}
	}
	card.Byes = viewByes(event, func(bye tournament.Bye) bool { return bye.Entrant == entrant.ID })
	card.Workings = viewAll(event.Explain(entrant), func(working crosstable.Working) TournamentWorking {
		return viewWorking(event, working)
	})
	return card, nil
}

func viewStanding(standing *tournament.Standing) TournamentStanding {
	return TournamentStanding{
		Entrant:     viewEntrant(standing.Entrant),
		Rank:        standing.Rank,
		Points:      standing.Points,
		Wins:        standing.Count(crosstable.Win),
		Draws:       standing.Count(crosstable.Draw),
		Losses:      standing.Count(crosstable.Loss),
		TieBreaks:   standing.TieBreaks,
		Performance: standing.Performance,
		OnStreak:    standing.OnStreak,
		Step:        standing.Step,
	}
}

func viewScore(score tournament.Score) TournamentScore {
	view := TournamentScore{Round: score.Round, Outcome: score.Outcome, Points: score.Points, Note: score.Note}
	if score.Opponent != nil {
		view.Opponent, view.Side = new(viewPlayer(score.Opponent)), score.Side.String()
	}
	if score.Board != nil {
		view.Board, view.Game = score.Board.ID, score.Board.Game
	}
	return view
}

func viewWorking(event *tournament.Snapshot, working crosstable.Working) TournamentWorking {
	parts := viewAll(working.Parts, func(part crosstable.Part) TournamentPart {
		view := TournamentPart{Round: part.Round, Value: part.Value, Dropped: part.Dropped, Note: noteName(part.Note)}
		if opponent := event.ByNumber(part.Opponent); opponent != nil {
			view.Opponent = new(viewPlayer(opponent))
		}
		return view
	})
	return TournamentWorking{TieBreak: tieBreakName(working.TieBreak), Total: working.Total, Parts: parts}
}
