package libraryapi

import (
	"cmp"
	"context"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/explorer"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ExplorerMove is a move and the results of the games that played it.
type ExplorerMove struct {
	Move string `json:"move"`
	Text string `json:"text" doc:"In the visitor's notation"`
	ResultCounts
	Opening *OpeningName `json:"opening,omitempty" doc:"The opening that the move enters, if it is another one"`
}

// ExplorerView is what the library knows of a position.
type ExplorerView struct {
	Moves []ExplorerMove `json:"moves" doc:"The most played first"`
	ResultCounts
	Opening  *OpeningName   `json:"opening,omitempty"`
	Examples []LibraryGame  `json:"examples" doc:"The newest games"`
	Empty    bool           `json:"empty" doc:"The library has no games at all"`
	Player   *LibraryPlayer `json:"player,omitempty" doc:"Whom the filter was taken to mean"`

	FEN   string   `json:"fen" doc:"The position after the given moves"`
	Check bool     `json:"check"`
	Legal []string `json:"legal"`
	Line  []string `json:"line" doc:"The given moves in the visitor's notation"`
}

type explorerInput struct {
	FEN   string `query:"fen" maxLength:"2000" doc:"The standard start by default"`
	Moves string `query:"moves" maxLength:"5000" doc:"Played from fen, with commas between" example:"h2e2,h9g7"`
	FilterFields
}

func (a *area) mountExplorer() {
	server.Operation(a.Server, server.Get("/explorer", "explore", "Count the moves played in a position"), a.explore)
}

func (a *area) explore(ctx context.Context, input *explorerInput) (*server.Reply[ExplorerView], error) {
	line, position, err := input.line(server.VisitorFrom(ctx).Notation)
	if err != nil {
		return nil, err
	}
	if err := a.mayLookUp(ctx, &position); err != nil {
		return nil, err
	}
	filter, err := a.filterOf(ctx, &input.FilterFields)
	if err != nil {
		return nil, err
	}
	found, err := explorer.Explore(ctx, a.Library, line, filter)
	if err != nil {
		return nil, err
	}
	visitor := server.VisitorFrom(ctx)
	view := ExplorerView{
		Moves:        []ExplorerMove{},
		ResultCounts: ResultCounts(found.Totals),
		Opening:      nameOf(visitor.Text, found.Opening),
		Examples:     listGames(ctx, found.Examples, &position),
		Empty:        a.Library.IsEmpty(),
		FEN:          position.FEN(),
		Check:        position.InCheck(),
		Legal:        moveNames(position.LegalMoves()),
		Line:         append([]string{}, visitor.Notation.FormatLine(line.Start, line.Moves)...),
	}
	if filter.Player != nil {
		view.Player = &LibraryPlayer{Name: filter.Player.Name, Games: filter.Player.Games, Source: input.Source}
	}
	for _, move := range found.Moves {
		view.Moves = append(view.Moves, ExplorerMove{
			Move:         move.Move.String(),
			Text:         visitor.Notation.Format(position, move.Move),
			ResultCounts: ResultCounts(move.Counts),
			Opening:      nameOf(visitor.Text, move.Opening),
		})
	}
	return &server.Reply[ExplorerView]{Body: view}, nil
}

func (input *explorerInput) line(style notation.Style) (line library.Line, end xiangqi.Position, err error) {
	if line.Start, err = xiangqi.ParseFEN(cmp.Or(strings.TrimSpace(input.FEN), xiangqi.StartFEN)); err != nil {
		return line, end, err
	}
	end = line.Start
	texts := typed.Split(input.Moves)
	parse := typed.ParserFor(style, texts...)
	for _, text := range texts {
		move, err := parse(end, text)
		if err != nil {
			return line, end, err
		}
		end, _ = end.Play(move)
		line.Moves = append(line.Moves, move)
	}
	return line, end, nil
}
