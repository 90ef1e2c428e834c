package analysisapi

import (
	"context"
	"net/url"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A source is a game from somewhere on the site, ready to be studied.
type source struct {
	record     *record.Game
	rules      xiangqi.RuleSet
	siteID     string // of a game played here
	inProgress bool
	side       string // the visitor's, if they played in it
}

// open returns the game that the query of an /analysis address names.
func (a *area) open(ctx context.Context, query url.Values) (source, error) {
	switch {
	case query.Has("game"):
		return a.siteGame(ctx, query.Get("game"))
	case query.Has("review"):
		return a.annotatedGame(ctx, query.Get("review"))
	case query.Has("repertoire"):
		return a.ownRepertoire(ctx, query.Get("repertoire"))
	case query.Has("library"):
		id, err := strconv.ParseInt(query.Get("library"), 10, 64)
		if err != nil {
			return source{}, store.ErrNotFound
		}
		return a.libraryGame(ctx, id)
	}
	moves := strings.FieldsFunc(query.Get("moves"), func(r rune) bool { return r == ',' || r == ' ' })
	line, err := AnalysisLine{FEN: query.Get("fen"), Moves: moves}.replay()
	if err != nil {
		return source{}, err
	}
	return source{record: record.New(line.Start(), line.Moves()...)}, nil
}

func (a *area) siteGame(ctx context.Context, id string) (source, error) {
	state, err := store.FindGame(ctx, a.DB, id)
	if err != nil {
		return source{}, err
	}
	summary, err := gameapi.Summarise(server.VisitorFrom(ctx), state)
	if err != nil {
		return source{}, err
	}
	seats := summary.Players
	if state.BarsEngineHelp() && seats.You != "" {
		return source{}, play.RefuseHelp(state, server.VisitorFrom(ctx).UserID())
	}
	found := source{record: state.Record(), rules: state.Rules, siteID: id, inProgress: !state.Over(), side: seats.You}
	// These names are shown on the page, so "Guest" and "Computer" are translated.
	if seats.Red != nil && seats.Black != nil {
		found.record.Tags.Set("Red", seats.Red.Name)
		found.record.Tags.Set("Black", seats.Black.Name)
	}
	if state.EventName == "" {
		found.record.Tags.Set("Event", server.VisitorFrom(ctx).Text.T(eventOf(state)))
	}
	return found, nil
}

func eventOf(state *game.State) (messageID string) {
	if state.Rated {
		return "table.rated"
	}
	return "table.unrated"
}

func (a *area) libraryGame(ctx context.Context, id int64) (source, error) {
	listed, err := a.Library.Game(ctx, id)
	if err != nil {
		return source{}, err
	}
	written, err := a.Library.Record(ctx, id)
	if err != nil {
		return source{}, err
	}
	if listed.SiteGame == "" {
		return source{record: written, rules: game.RecordedRules(written)}, nil
	}
	// A game played here keeps its rule set and its one review.
	found, err := a.siteGame(ctx, listed.SiteGame)
	if err == nil {
		found.record.Root = written.Root
	}
	return found, err
}

func (a *area) ownRepertoire(ctx context.Context, sideName string) (source, error) {
	var side xiangqi.Color
	if side.UnmarshalText([]byte(sideName)) != nil {
		return source{}, store.ErrNotFound
	}
	visitor := server.VisitorFrom(ctx)
	written, err := a.Repertoires.Record(ctx, visitor.UserID(), side, visitor.Text)
	if err != nil {
		return source{}, err
	}
	// The board saves its changes as an analysis, and not to the repertoire.
	written.Tags.Set("Title", visitor.Text.T("repertoire.copy", "Name", written.Tags.Get("Event")))
	written.Tags.Set("Event", "")
	return source{record: written, side: side.String()}, nil
}

// fitToBoard cuts down a record that would be too large to save, leaving room for
// the visitor's own moves and comments. It returns what to tell them, if anything.
func fitToBoard(ctx context.Context, game *record.Game) (warnings []string) {
	const spareMoves, spareBytes = 1_000, 100_000
	text := server.VisitorFrom(ctx).Text
	if game.Count() > analysis.MaxMoves {
		removed := analysis.Prune(game, analysis.MaxMoves-spareMoves)
		warnings = append(warnings, text.T("analysis.open.pruned", "Removed", removed, "Limit", analysis.MaxMoves))
	}
	if changed := analysis.Abridge(game, analysis.MaxBytes-spareBytes); changed > 0 {
		warnings = append(warnings, text.T("analysis.open.abridged", "Changed", changed, "Limit", analysis.MaxBytes>>20))
	}
	return warnings
}

// describeTree returns a record as the visitor reads it.
func describeTree(ctx context.Context, game *record.Game, rules xiangqi.RuleSet) (*analysis.Tree, error) {
	tree, err := analysis.TreeOf(game, rules)
	if err != nil {
		return nil, err
	}
	return tree, tree.Describe(server.VisitorFrom(ctx).Notation.Format)
}

func (s source) replay() (*xiangqi.Game, error) { return s.record.Replay(xiangqi.Rules{Set: s.rules}) }
