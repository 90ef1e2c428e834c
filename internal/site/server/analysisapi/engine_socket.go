package analysisapi

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const (
	usualBudget  = 20 * time.Second
	deeperBudget = 2 * time.Minute
	maxLines     = 5
	maxLinePlies = 16

	// A socket's messages are read no faster than this, which a held key stays below.
	requestRate  = 50
	requestBurst = 100
)

// An engineRequest replaces whatever the socket asked for before.
type engineRequest struct {
	Type string `json:"type"` // "analyse" or "stop"
	ID   int64  `json:"id"`   // comes back with each reply
	AnalysisLine
	Lines  int    `json:"lines"`
	Deeper bool   `json:"deeper"`
	Engine string `json:"engine,omitempty"` // an external one's name
}

type engineReply struct {
	Type    string          `json:"type"` // "lines", "done" or "problem"
	ID      int64           `json:"id"`
	Depth   int             `json:"depth,omitempty"`
	Lines   []engineLine    `json:"lines,omitempty"`
	Problem *server.Problem `json:"problem,omitempty"`
}

type engineLine struct {
	Score AnalysisScore  `json:"score"`
	Moves []AnalysisMove `json:"moves"`
}

func (a *area) serveEngine(w http.ResponseWriter, r *http.Request) {
	// Without an identity there would be nobody whose games to check.
	user, err := server.RequireUser(r.Context())
	if err != nil {
		a.WriteProblem(w, r, err)
		return
	}
	socket := a.Upgrade(w, r)
	if socket == nil {
		return
	}
	defer socket.Close()
	go a.expelOnRevocation(socket, user)

	stop := func() {}
	defer func() { stop() }()
	pace := rate.NewLimiter(requestRate, requestBurst)
	for pace.Wait(socket.Context()) == nil {
		var request engineRequest
		if socket.Receive(&request) != nil {
			return
		}
		stop()
		if request.Type != "analyse" {
			continue
		}
		// Any other failure is the database's, which the search reports.
		if _, revoked := a.Reidentify(socket.Context(), server.VisitorFrom(socket.Context())).(*server.Problem); revoked {
			socket.Expel(notify.ErrRevoked.Error())
			return
		}
		stop = a.startSearch(socket, user.ID, request)
	}
}

// expelOnRevocation also ends a search that is under way. It returns when the socket closes.
func (a *area) expelOnRevocation(socket *server.Socket, user *store.User) {
	if err := a.Events.AwaitRevocation(socket.Context(), user); errors.Is(err, notify.ErrRevoked) {
		socket.Expel(err.Error())
	}
}

// startSearch answers a request in the background. Its result ends that and waits.
func (a *area) startSearch(socket *server.Socket, user int64, request engineRequest) (stop func()) {
	ctx, release := a.searchers.replace(socket.Context(), user)
	var running sync.WaitGroup
	running.Go(func() {
		defer release()
		err := a.search(ctx, socket, request)
		reply := engineReply{Type: "done", ID: request.ID}
		if err != nil && ctx.Err() == nil && !errors.Is(err, engine.ErrNoMove) {
			reply.Type, reply.Problem = "problem", a.Explain(ctx, err)
		}
		_ = socket.Send(reply) // a failure closes the socket
	})
	return func() {
		release()
		running.Wait()
	}
}

func (a *area) search(ctx context.Context, socket *server.Socket, request engineRequest) error {
	line, err := request.replay()
	if err != nil {
		return err
	}
	if err := a.mayHelp(ctx, line); err != nil {
		return err
	}
	search := analysis.Search{Game: line.Clone(), Lines: min(max(request.Lines, 1), maxLines), Budget: usualBudget}
	if request.Deeper {
		search.Budget = deeperBudget
	}
	engines, err := a.analysisEngines(request.Engine)
	if err != nil {
		return err
	}
	return search.Stream(ctx, engines, func(lines []engine.Line) error {
		// A game that forbids help may reach this position while the engine runs.
		if err := a.mayHelp(ctx, line); err != nil {
			return err
		}
		views := a.viewLines(server.VisitorFrom(ctx), line, lines)
		return socket.Send(engineReply{Type: "lines", ID: request.ID, Depth: lines[0].Depth, Lines: views})
	})
}

func (a *area) analysisEngines(name string) (*enginepool.Searchers, error) {
	if name == "" {
		return a.AnalysisEngines, nil
	}
	found, _ := a.Externals.Find(name)
	return found.AnalysisSearchers, gameapi.RequireEngine(a.Server, name)
}

func (a *area) viewLines(visitor *server.Visitor, game *xiangqi.Game, lines []engine.Line) []engineLine {
	views := make([]engineLine, len(lines))
	for i, line := range lines {
		moves := line.Moves[:min(len(line.Moves), maxLinePlies)]
		views[i] = engineLine{a.viewLineScore(game, line), viewMoves(visitor.Notation, game.Position(), moves)}
	}
	return views
}

// searchers allows each user one search on this node, so that more windows do
// not bring a greater share of the engines.
type searchers struct {
	mu     sync.Mutex
	byUser map[int64]*searcher
}

type searcher struct{ cancel context.CancelFunc }

// replace ends the user's search, if any, and returns the context of the next.
func (s *searchers) replace(ctx context.Context, user int64) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(ctx)
	current := &searcher{cancel}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.byUser == nil {
		s.byUser = map[int64]*searcher{}
	}
	if previous := s.byUser[user]; previous != nil {
		previous.cancel()
	}
	s.byUser[user] = current
	return ctx, func() {
		cancel()
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.byUser[user] == current {
			delete(s.byUser, user)
		}
	}
}
