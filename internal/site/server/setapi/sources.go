package setapi

import (
	"bytes"
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

const (
	maxFileBytes = 4 << 20
	maxTreeBytes = 2 * analysis.MaxBytes

	// A problem may quote a file's own text.
	maxProblemLength = 500
)

// CoachAnalysis is a place in an analysis.
type CoachAnalysis struct {
	Tree analysis.Tree `json:"tree"`
	Node int           `json:"node,omitempty" minimum:"0" doc:"The number of the move after which the pupil takes over; 0 is the start"`
}

type fileInput struct {
	CoachSetPath
	RawBody []byte
}

func (a *area) mountSources() {
	puzzles := server.Post(setRoute+"/puzzles", "add-coach-puzzles", "Add a puzzle, or several by theme and difficulty")
	file := server.Post(setRoute+"/file", "add-coach-file", "Add the positions or games of a file in any format")
	draft := server.Post("/coach/draft", "draft-coach-item", "Draft an item from a position of an analysis, with its line and variations")
	forAuthor(a, a.imports, puzzles, a.addPuzzles)
	forAuthor(a, a.imports, limited(file, maxFileBytes), a.addFile)
	forAuthor(a, a.imports, limited(draft, maxTreeBytes), a.draft)
}

func (a *area) draft(ctx context.Context, in *struct{ Body CoachAnalysis }) (*server.Reply[CoachItemContent], error) {
	if in.Body.Node > len(in.Body.Tree.Nodes) {
		return nil, server.Refuse(http.StatusUnprocessableEntity, "sets.problem.no-node", "Node", in.Body.Node)
	}
	item, err := teach.FromAnalysis(&in.Body.Tree, in.Body.Node)
	if err != nil {
		return nil, a.PlaceFault(ctx, err)
	}
	return &server.Reply[CoachItemContent]{Body: viewContent(item)}, nil
}

func (a *area) addFile(ctx context.Context, in *fileInput) (*addedReply, error) {
	text := server.VisitorFrom(ctx).Text
	set, err := teach.FindOwn(ctx, a.DB, userOf(ctx), in.Set)
	if err != nil {
		return nil, err
	}
	room := teach.MaxItems - set.Size
	if room == 0 {
		return nil, &teach.Fault{Reason: teach.TooManyItems, Limit: teach.MaxItems}
	}
	file, err := teach.FromFile(bytes.NewReader(in.RawBody), room)
	if err != nil {
		return nil, unreadable(text.FileFault(err))
	}
	var problems []string
	for _, problem := range file.Problems {
		problems = append(problems, server.Shorten(text.InGame(problem, text.FileFault(problem), true), maxProblemLength))
	}
	if len(file.Items) == 0 && len(problems) > 0 {
		return nil, unreadable(problems[0])
	}
	if file.More {
		problems = append(problems, text.T("sets.file.more", "Limit", teach.MaxItems))
	}
	reply, err := a.add(ctx, in.Set, file.Items)
	reply.Body.Problems = problems
	return reply, err
}

func unreadable(cause string) error {
	return server.Refuse(http.StatusUnprocessableEntity, "sets.problem.unreadable", "Cause", cause)
}
