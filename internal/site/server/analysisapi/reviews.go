package analysisapi

import (
	"bytes"
	"context"
	"fmt"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
)

var (
	errWhichGame  = server.Refuse(http.StatusUnprocessableEntity, "review.problem.which-game")
	errInProgress = server.Refuse(http.StatusConflict, "review.problem.in-progress")
	errUnfinished = server.Refuse(http.StatusConflict, "review.problem.unfinished")
)

// ReviewRequest names the game to review, in exactly one way.
type ReviewRequest struct {
	Game    string         `json:"game,omitempty" maxLength:"64" doc:"The ID of a finished game of this site"`
	Library int64          `json:"library,omitempty" doc:"The ID of a game in the library"`
	Tree    *analysis.Tree `json:"tree,omitempty" doc:"Any game; its main line is reviewed"`
	Review  string         `json:"review,omitempty" maxLength:"64" doc:"The ID of a review, to go on with it if it has failed, was cancelled or is outdated"`

	Engine *string `json:"engine,omitempty" maxLength:"64" doc:"An external engine's name, or empty for Chuhe's own. By default Chuhe's own, or the engine of the review that is named"`
}

// ReviewAttempt is another try at one of a game's moves.
type ReviewAttempt struct {
	Ply  int    `json:"ply" minimum:"0" doc:"The number of moves before it"`
	Move string `json:"move" maxLength:"32"`
}

type attemptRequest struct {
	ID   string `path:"id" maxLength:"64"`
	Body ReviewAttempt
}

type downloadRequest struct {
	ID     string           `path:"id" maxLength:"64"`
	Format string           `query:"format" default:"pgn" enum:"pgn,html"`
	Pieces artwork.PieceSet `query:"pieces" default:"traditional" enum:"traditional,simplified,pictures"`
}

func (a *area) mountReviews() {
	request := server.Post("/reviews", "request-review", "Have a game reviewed in the background")
	request.MaxBodyBytes = maxTreeBytes
	server.Operation(a.Server, server.Guarded(request, server.NeedsUser, a.requests.ByUser), a.requestReview)

	get := server.Get("/reviews/{id}", "get-review", "Get a review, as far as it has come")
	server.Operation(a.Server, server.Bulky(get), a.getReview)

	cancel := server.Post("/reviews/{id}/cancel", "cancel-review", "Stop waiting for a review; it ends unless somebody else waits too")
	server.Operation(a.Server, server.Guarded(server.Bulky(cancel), server.NeedsUser, a.saves.ByUser), a.cancelReview)

	retry := server.Post("/reviews/{id}/attempts", "retry-move", "Have another move judged in place of one that was played")
	server.Operation(a.Server, server.Guarded(retry, server.NeedsUser, a.attempts.ByUser), a.judgeAttempt)

	download := server.Get("/reviews/{id}/download", "download-review", "Get a review as annotated PGN or an HTML report")
	server.Operation(a.Server, server.Guarded(server.Bulky(download), a.files.ByUser), a.downloadReview)
}

func (a *area) getReview(ctx context.Context, in *byID) (*server.Reply[*Review], error) {
	view, err := a.viewReview(ctx, in.ID)
	return &server.Reply[*Review]{Body: view}, err
}

func (a *area) requestReview(ctx context.Context, in *struct{ Body ReviewRequest }) (*server.Reply[*Review], error) {
	found, err := a.gameToReview(ctx, &in.Body)
	if err != nil {
		return nil, err
	}
	engine, err := a.engineToReview(ctx, &in.Body)
	if err != nil {
		return nil, err
	}
	id, err := a.Reviews.RequestFrom(ctx, engine, server.VisitorFrom(ctx).UserID(), found.siteID, found.record, found.rules)
	if err != nil {
		return nil, err
	}
	return a.getReview(ctx, &byID{id})
}

func (a *area) cancelReview(ctx context.Context, in *byID) (*server.Reply[*Review], error) {
	if err := a.Reviews.Cancel(ctx, server.VisitorFrom(ctx).UserID(), in.ID); err != nil {
		return nil, err
	}
	return a.getReview(ctx, in)
}

// engineToReview returns the name of the engine that a request asks for, if it is there.
func (a *area) engineToReview(ctx context.Context, request *ReviewRequest) (name string, err error) {
	if request.Engine != nil {
		name = *request.Engine
	} else if request.Review != "" {
		earlier, err := a.Reviews.Find(ctx, request.Review)
		if err != nil {
			return "", err
		}
		name = earlier.Engine
	}
	return name, gameapi.RequireEngine(a.Server, name)
}

// gameToReview returns the game that a request names, if it may be reviewed.
func (a *area) gameToReview(ctx context.Context, request *ReviewRequest) (found source, err error) {
	named := *request
	named.Engine = nil
	switch named {
	case ReviewRequest{}:
		err = errWhichGame
	case ReviewRequest{Game: request.Game}:
		found, err = a.siteGame(ctx, request.Game)
	case ReviewRequest{Library: request.Library}:
		found, err = a.libraryGame(ctx, request.Library)
	case ReviewRequest{Review: request.Review}:
		_, found, err = a.findReview(ctx, request.Review)
	case ReviewRequest{Tree: request.Tree}:
		found.rules = request.Tree.Rules
		found.record, err = request.Tree.Record()
	default:
		err = errWhichGame
	}
	if err != nil {
		return found, a.PlaceFault(ctx, err)
	}
	if found.inProgress {
		return found, errInProgress
	}
	line, err := found.replay()
	if err != nil {
		return found, err
	}
	if err := review.Reviewable(line); err != nil {
		return found, err
	}
	return found, a.mayHelp(ctx, line)
}

// findReview returns a review that the visitor may see, and the game that it is about.
func (a *area) findReview(ctx context.Context, id string) (*review.Review, source, error) {
	stored, err := a.Reviews.Find(ctx, id)
	if err != nil {
		return nil, source{}, err
	}
	found := source{record: stored.Record, rules: stored.Game.Rules().Set}
	if stored.SiteGame {
		if found, err = a.siteGame(ctx, stored.GameID()); err != nil {
			return nil, source{}, err
		}
	}
	return stored, found, a.withhold(ctx, stored)
}

func (a *area) finishedReview(ctx context.Context, id string) (*review.Review, source, error) {
	stored, found, err := a.findReview(ctx, id)
	if err == nil && stored.Status != review.Done {
		err = errUnfinished
	}
	return stored, found, err
}

func wordingFor(ctx context.Context, stored *review.Review) review.Wording {
	visitor := server.VisitorFrom(ctx)
	return review.Wording{Language: visitor.Text, Notation: visitor.Notation, Engine: stored.Engine}
}

func (a *area) annotatedGame(ctx context.Context, id string) (source, error) {
	stored, found, err := a.finishedReview(ctx, id)
	if err != nil {
		return found, err
	}
	return found, wordingFor(ctx, stored).Annotate(found.record, stored.Findings)
}

func (a *area) judgeAttempt(ctx context.Context, in *attemptRequest) (*server.Reply[ReviewMove], error) {
	stored, _, err := a.findReview(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if in.Body.Ply >= len(stored.Findings) {
		return nil, server.Refuse(http.StatusUnprocessableEntity, "review.problem.no-such-move")
	}
	line, finding := review.Before(stored.Game, in.Body.Ply), stored.Findings[in.Body.Ply]
	move, err := typed.ParserFor(server.VisitorFrom(ctx).Notation)(line.Position(), in.Body.Move)
	if err != nil {
		return nil, err
	}
	if err := a.mayRetry(ctx, line.Position(), finding.Played.Moves[0], move); err != nil {
		return nil, err
	}
	// The move of the game keeps its grade, whatever another search might say.
	if move != finding.Played.Moves[0] {
		searchers, err := a.Reviews.SearchersOf(stored)
		if err != nil {
			return nil, err
		}
		err = searchers.UseFor(ctx, server.VisitorFrom(ctx).UserID(), enginepool.Background, func(e enginepool.Searcher) (err error) {
			finding, err = review.RetryWith(ctx, e, a.Tables.Folder, line, finding.Best, move)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	view := ReviewMove{AnalysisMove: viewMoves(wordingFor(ctx, stored).Notation, line.Position(), finding.Played.Moves[:1])[0]}
	view.judge(wordingFor(ctx, stored), line.Position(), finding)
	return &server.Reply[ReviewMove]{Body: view}, nil
}

func (a *area) downloadReview(ctx context.Context, in *downloadRequest) (*server.File, error) {
	stored, found, err := a.finishedReview(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	var content bytes.Buffer
	file := &server.File{ContentType: "application/x-chess-pgn; charset=utf-8"}
	var writer review.Writer
	if in.Format == "html" {
		file.ContentType = "text/html; charset=utf-8"
		writer = review.NewReport(&content, wordingFor(ctx, stored), in.Pieces)
	} else if writer, err = review.NewAnnotator(&content, wordingFor(ctx, stored), format.PGN); err != nil {
		return nil, err
	}
	if _, err := writer.Add(found.record, stored.Findings); err != nil {
		return nil, err
	}
	err = writer.Close()
	file.Disposition = fmt.Sprintf(`attachment; filename="chuhe-review-%s.%s"`, stored.ID, in.Format)
	file.Body = content.Bytes()
	return file, err
}
