package clubapi

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// SeekRequest offers a game.
type SeekRequest struct {
	Opponent      string               `json:"opponent,omitempty" maxLength:"200" doc:"The member to challenge; anyone by default"`
	Rated         bool                 `json:"rated,omitempty" doc:"Needs an account, a clock, and no handicap or set position"`
	OrUnrated     bool                 `json:"orUnrated,omitempty" doc:"With rated: also play, unrated, a guest or a member who offers that"`
	Clock         *gameapi.TimeControl `json:"clock,omitempty" doc:"The game is untimed without it"`
	Side          string               `json:"side,omitempty" enum:"red,black,random" default:"random"`
	Rules         gameapi.RuleSet      `json:"rules,omitempty" default:"wxf"`
	Handicap      game.Handicap        `json:"handicap,omitempty" enum:"left-horse,right-horse,both-horses,both-advisors,both-elephants,advisors-elephants,five-soldiers,nine-pieces,cannon,chariot"`
	HandicapGiver string               `json:"handicapGiver,omitempty" enum:"owner,opponent" default:"opponent" doc:"Who gives the odds and moves first; the owner makes this request"`
	FEN           string               `json:"fen,omitempty" maxLength:"2000" doc:"A set position to start from"`
	MinRating     int                  `json:"minRating,omitempty" minimum:"0" maximum:"4000" doc:"The lowest rating, at this speed, that may take an open offer. Those without one count as 1500"`
	MaxRating     int                  `json:"maxRating,omitempty" minimum:"0" maximum:"4000" doc:"The highest such rating"`
	RatingWithin  int                  `json:"ratingWithin,omitempty" minimum:"0" maximum:"4000" doc:"Sets each bound that is not given to so many points from my own rating"`
}

// Seek is an offer to play.
type Seek struct {
	ID            string               `json:"id"`
	Owner         gameapi.Player       `json:"owner"`
	Provisional   bool                 `json:"provisional,omitempty" doc:"The owner's rating is still uncertain"`
	Opponent      string               `json:"opponent,omitempty" doc:"The member who is challenged"`
	Rated         bool                 `json:"rated"`
	OrUnrated     bool                 `json:"orUnrated,omitempty" doc:"The owner will also play unrated"`
	TimeControl   *gameapi.TimeControl `json:"clock,omitempty"`
	Speed         game.Speed           `json:"speed"`
	Side          string               `json:"side" enum:"red,black,random" doc:"The owner's"`
	Rules         xiangqi.RuleSet      `json:"rules"`
	Handicap      game.Handicap        `json:"handicap,omitempty"`
	HandicapGiver string               `json:"handicapGiver,omitempty" enum:"owner,opponent"`
	FEN           string               `json:"fen,omitempty" doc:"The set position that the game starts from"`
	MinRating     int                  `json:"minRating,omitempty"`
	MaxRating     int                  `json:"maxRating,omitempty"`
	CreatedAt     time.Time            `json:"createdAt"`
	Status        club.SeekStatus      `json:"status" enum:"open,matched,declined"`
	Game          string               `json:"game,omitempty" doc:"The ID of the game, once matched"`
}

// Lobby is the offers that concern a visitor.
type Lobby struct {
	Open       []Seek `json:"open" doc:"Other people's offers to anyone"`
	Challenges []Seek `json:"challenges" doc:"Offers to me"`
	Mine       []Seek `json:"mine" doc:"My offers, and those just answered"`
}

// ChallengeList is the open offers to a member.
type ChallengeList struct {
	Challenges []Seek `json:"challenges"`
}

type seekPath struct {
	ID string `path:"id"`
}

func (a *api) mountLobby() {
	s := a.Server
	server.Operation(s, server.Get("/lobby", "get-lobby", "List offers to play, and keep mine open"), a.getLobby)
	server.Operation(s, server.Get("/lobby/challenges", "list-challenges", "List challenges to me"), a.listChallenges)
	server.Operation(s, server.Get("/lobby/games", "list-live-games", "List games to watch"), a.listLiveGames)
	server.Operation(s, server.Post("/seeks", "create-seek", "Take a fitting offer, or else make one"), a.createSeek)
	server.Operation(s, server.Post("/seeks/{id}/accept", "accept-seek", "Accept an offer"), a.acceptSeek)
	server.Operation(s, server.Post("/seeks/{id}/decline", "decline-seek", "Decline a challenge"), a.declineSeek)
	server.Operation(s, server.Delete("/seeks/{id}", "cancel-seek", "Withdraw my offer"), a.cancelSeek)
	s.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/lobby/socket",
		Sent: map[string]any{"lobby": LobbyMessage{}},
	}, a.visitLobby(feedLobby))
	s.HandleSocket(server.SocketProtocol{
		Path: "/api/v1/pages/lobby/socket",
		Sent: map[string]any{"list": ListMessage{}, "own": OwnSeeksMessage{}},
	}, a.visitLobby(feedLobbyPage))
	s.AddLoop(a.board.loop())
}

func (a *api) getLobby(ctx context.Context, _ *struct{}) (*server.Reply[Lobby], error) {
	open, err := a.Club.OpenSeeks(ctx)
	if err != nil {
		return nil, err
	}
	hidden, err := a.hiddenOwners(ctx)
	if err != nil {
		return nil, err
	}
	lobby := Lobby{Open: viewOpenSeeks(ctx, open, hidden)}
	err = a.addOwnSeeks(ctx, &lobby)
	return server.ReplyWith(lobby, err)
}

// hiddenOwners returns the users whose open offers the visitor does not see: their
// own, and those from across a block.
func (a *api) hiddenOwners(ctx context.Context) (map[int64]bool, error) {
	user := server.VisitorFrom(ctx).User
	switch {
	case user == nil:
		return nil, nil
	case user.Guest():
		return map[int64]bool{user.ID: true}, nil
	}
	hidden, err := a.Club.Avoided(ctx, user.ID)
	hidden[user.ID] = true
	return hidden, err
}

// addOwnSeeks fills in what only the visitor sees.
func (a *api) addOwnSeeks(ctx context.Context, lobby *Lobby) (err error) {
	var mine, challenges []club.Seek
	user := server.VisitorFrom(ctx).User
	if user != nil {
		mine, err = a.Club.Attend(ctx, user.ID)
	}
	if user != nil && !user.Guest() && err == nil {
		challenges, err = a.Club.Challenges(ctx, user.ID)
	}
	lobby.Mine, lobby.Challenges = viewSeeks(ctx, mine), viewSeeks(ctx, challenges)
	return err
}

func (a *api) listChallenges(ctx context.Context, _ *struct{}) (*server.Reply[ChallengeList], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	challenges, err := a.Club.Challenges(ctx, user.ID)
	return server.ReplyWith(ChallengeList{viewSeeks(ctx, challenges)}, err)
}

func (a *api) listLiveGames(ctx context.Context, _ *struct{}) (*server.Reply[gameapi.GameList], error) {
	games, err := a.Club.LiveGames(ctx)
	if err != nil {
		return nil, err
	}
	list := gameapi.GameList{Games: make([]gameapi.GameSummary, len(games))}
	for i, state := range games {
		if list.Games[i], err = gameapi.Summarise(server.VisitorFrom(ctx), state); err != nil {
			return nil, err
		}
	}
	return server.ReplyWith(list, nil)
}

func (a *api) createSeek(ctx context.Context, input *struct{ Body SeekRequest }) (*server.Reply[Seek], error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	request, limit := input.Body, a.limits.seeks
	if request.Opponent != "" {
		limit = a.limits.challenges
	}
	if err := limit.ByUser(ctx); err != nil {
		return nil, err
	}
	proposal := club.Proposal{
		Rated:      request.Rated,
		OrUnrated:  request.OrUnrated,
		Rules:      xiangqi.RuleSet(request.Rules),
		Time:       request.Clock.Value(),
		Side:       request.Side,
		Handicap:   request.Handicap,
		OwnerGives: request.HandicapGiver == "owner",
		StartFEN:   request.FEN,
	}
	if proposal.Range, err = a.ratingRange(ctx, user, request); err != nil {
		return nil, err
	}
	seek, err := a.Club.Seek(ctx, user, proposal, request.Opponent)
	if errors.Is(err, game.ErrPositionOver) {
		return nil, explainFinished(ctx, proposal)
	}
	return server.ReplyWith(viewSeek(ctx, seek), err)
}

func (a *api) ratingRange(ctx context.Context, user *store.User, request SeekRequest) (around club.RatingRange, err error) {
	if request.RatingWithin != 0 {
		around, err = a.Club.RangeAround(ctx, user.ID, request.Clock.Value().Speed(), request.RatingWithin)
	}
	return club.RatingRange{Min: cmp.Or(request.MinRating, around.Min), Max: cmp.Or(request.MaxRating, around.Max)}, err
}

// explainFinished says why the game would be over in a set position.
func explainFinished(ctx context.Context, proposal club.Proposal) error {
	start, err := xiangqi.ParseFEN(proposal.StartFEN)
	if err != nil {
		return err
	}
	verdict := xiangqi.NewGame(start, xiangqi.Rules{Set: proposal.Rules}).Verdict()
	problem := server.Refuse(http.StatusUnprocessableEntity, "people.problem.position-over",
		"Verdict", server.VisitorFrom(ctx).Text.Verdict(verdict))
	problem.Cause = string(verdict.Reason)
	return problem
}

// answeringUser admits a request that answers or withdraws a seek.
func (a *api) answeringUser(ctx context.Context) (*store.User, error) {
	user, err := server.RequireUser(ctx)
	if err != nil {
		return nil, err
	}
	return user, a.limits.seeks.ByUser(ctx)
}

func (a *api) acceptSeek(ctx context.Context, input *seekPath) (*server.Reply[Seek], error) {
	user, err := a.answeringUser(ctx)
	if err != nil {
		return nil, err
	}
	seek, err := a.Club.Accept(ctx, user, input.ID)
	if outside, ok := errors.AsType[*club.OutOfRangeError](err); ok {
		return nil, server.Refuse(http.StatusForbidden, "people.problem.out-of-range", "Rating", strconv.Itoa(outside.Rating))
	}
	return server.ReplyWith(viewSeek(ctx, seek), err)
}

func (a *api) declineSeek(ctx context.Context, input *seekPath) (*server.Reply[Seek], error) {
	user, err := a.answeringUser(ctx)
	if err != nil {
		return nil, err
	}
	seek, err := a.Club.Decline(ctx, user, input.ID)
	return server.ReplyWith(viewSeek(ctx, seek), err)
}

func (a *api) cancelSeek(ctx context.Context, input *seekPath) (*struct{}, error) {
	user, err := a.answeringUser(ctx)
	if err != nil {
		return nil, err
	}
	return nil, a.Club.Cancel(ctx, user, input.ID)
}

func viewOpenSeeks(ctx context.Context, seeks []club.Seek, hidden map[int64]bool) []Seek {
	return slices.DeleteFunc(viewSeeks(ctx, seeks), func(seek Seek) bool { return hidden[seek.Owner.ID] })
}

func viewSeeks(ctx context.Context, seeks []club.Seek) []Seek {
	views := make([]Seek, len(seeks))
	for i, seek := range seeks {
		views[i] = viewSeek(ctx, seek)
	}
	return views
}

func viewSeek(ctx context.Context, seek club.Seek) Seek {
	view := Seek{
		ID:          seek.ID,
		Owner:       gameapi.Player{ID: seek.Owner, Name: seek.OwnerName, Rating: seek.OwnerRating},
		Provisional: seek.Provisional && seek.OwnerRating != 0,
		Opponent:    seek.TargetName,
		Rated:       seek.Rated,
		OrUnrated:   seek.OrUnrated,
		TimeControl: gameapi.TimeControlOf(seek.Time),
		Speed:       seek.Time.Speed(),
		Side:        seek.Side,
		Rules:       seek.Rules,
		Handicap:    seek.Handicap,
		FEN:         seek.StartFEN,
		MinRating:   seek.Range.Min,
		MaxRating:   seek.Range.Max,
		CreatedAt:   seek.CreatedAt,
		Status:      seek.Status,
		Game:        seek.Game,
	}
	if seek.OwnerName == "" {
		view.Owner.Guest, view.Owner.Name = true, server.VisitorFrom(ctx).Text.T("play.guest")
	}
	if seek.OwnerGives {
		view.HandicapGiver = "owner"
	} else if seek.Handicap != "" {
		view.HandicapGiver = "opponent"
	}
	return view
}
