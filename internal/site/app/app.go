// Package app builds the site's services, and joins them with hooks and workers.
// The server and the command line both start from it, so a change has the same
// consequences wherever it is made. It knows nothing of HTTP.
package app

import (
	"context"
	"log/slog"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/class"
	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"
	"github.com/chuhe-xiangqi/chuhe/internal/site/drill"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/holiday"
	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/site/mail"
	"github.com/chuhe-xiangqi/chuhe/internal/site/moment"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notes"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/push"
	"github.com/chuhe-xiangqi/chuhe/internal/site/puzzle"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating"
	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/review"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
)

// Options configure an App. The zero value works.
type Options struct {
	Log *slog.Logger

	// EngineThreads is how many searches may run at once; 0 means half the CPUs.
	EngineThreads int

	// Endgames says where the endgame tables are kept, if anywhere.
	Endgames tablebase.Options

	// ExternalEngines are offered beside our own. Close closes them.
	ExternalEngines []*external.Program

	// Mail says how to send email, if at all.
	Mail mail.Options

	// PushTransport replaces the way to push services, for tests.
	PushTransport push.Transport

	// CheapPasswords makes the hashes of new passwords quick and weak, for tests.
	CheapPasswords bool

	// Now replaces the clock, for tests.
	Now func() time.Time
}

// App is one node's services.
type App struct {
	DB  *store.DB
	Log *slog.Logger

	// CPU is the budget that both sets of engines share. Analysis has its own set,
	// because reviews and the computer's moves clear their engines' tables, and a
	// search that lost its table between turns would never deepen.
	CPU             *enginepool.Pool
	Engines         *enginepool.Searchers
	AnalysisEngines *enginepool.Searchers
	Externals       enginepool.Externals

	Tables *tablebase.Service

	Games    *play.Service
	Events   *notify.Hub
	Club     *club.Club
	Analyses analysis.SavedAnalyses
	Reviews  *review.Queue
	Library  *library.Library
	Puzzles  *puzzle.Collection
	Jobs     *jobs.Queue
	Mail     *mail.Service
	Push     *push.Service

	Tournaments *tournament.Service
	Exercises   *exercise.Service
	Repertoires *repertoire.Service
	Drills      *drill.Source
	CoachSets   *teach.Service
	Classes     *class.Service

	programs   []*external.Program
	loops      []jobs.Loop
	background *jobs.Runner
}

// New returns an App that carries out commands, with every hook in place. It does
// no background work until Start, which a command has no need to call.
func New(db *store.DB, options Options) *App {
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	a := &App{DB: db, Log: options.Log, background: jobs.NewRunner(db, options.Log)}
	a.CPU = enginepool.New(options.EngineThreads)
	a.Tables = tablebase.New(db, a.CPU, a.Log, options.Endgames)
	a.Engines, a.AnalysisEngines = a.CPU.Searchers(a.Tables.NewSearcher), a.CPU.Searchers(a.Tables.NewSearcher)
	a.programs, a.Externals = options.ExternalEngines, a.CPU.Externals(options.ExternalEngines)
	a.Games = play.New(db, play.Options{Engines: a.Engines, Externals: a.Externals, Log: a.Log, Now: options.Now})
	a.Events = notify.NewHub(db, a.Now)
	a.Club = club.New(db, a.Games)
	if options.CheapPasswords {
		a.Club.HashCheaply()
	}
	a.Analyses = analysis.SavedAnalyses{DB: db, Now: a.Now}
	a.Reviews = &review.Queue{DB: db, Engines: a.Engines, Externals: a.Externals, Tables: a.Tables, Now: a.Now}
	a.Library = library.New(db)
	a.Puzzles = puzzle.NewCollection(db)
	a.Jobs = &jobs.Queue{DB: db, Log: a.Log, Now: a.Now}
	a.Tournaments = tournament.New(db, a.Games)
	a.Exercises = exercise.New(db, a.Games)
	a.Repertoires = &repertoire.Service{DB: db, Games: a.Games}
	a.Exercises.AddSource(repertoire.SourceName, a.Repertoires)
	a.Drills = drill.NewSource(a.Tables)
	a.Exercises.AddSource(drill.Set, a.Drills)
	a.Exercises.AddSource(moment.SourceName, moment.Source{Reviews: a.Reviews})
	a.Exercises.AddSource(learn.Set, learn.Source{})
	a.Exercises.AddSource(curriculum.SourceName, curriculum.Source{Engines: a.Engines})
	a.CoachSets = &teach.Service{DB: db, Engines: a.Engines, Tables: a.Tables, Now: a.Now}
	a.Exercises.AddSource(teach.SourceName, a.CoachSets)
	a.Classes = &class.Service{DB: db, Sets: a.CoachSets, Now: a.Now}
	a.Exercises.AddSource(class.SourceName, a.Classes)
	a.Mail = &mail.Service{Options: options.Mail, DB: db, Club: a.Club, Log: a.Log, Now: a.Now}
	clubName := func() string { return a.Club.Settings().Name }
	a.Push = push.New(db, push.Options{Log: a.Log, Now: a.Now, ClubName: clubName, Transport: options.PushTransport})
	a.addHooks()
	a.addWorkers()
	return a
}

// addHooks lists all that happens in the transaction of a change to a game or a
// user. Hooks run in this order.
func (a *App) addHooks() {
	a.Games.OnStart(club.RequirePlayers)
	a.Games.OnStart(club.RefuseBlocked)
	a.Games.OnStart(rating.ShowInSeats)
	a.Games.OnStart(a.Games.ObserveHolidays)
	a.Games.OnStart(a.Events.GameStart)

	a.Games.OnMove(play.MoveHook{Wants: notify.IsTurnBased, Run: a.Events.GameMove})

	a.Games.OnOffer(a.Events.GameOffers)

	a.Games.OnClock(a.Events.GameClock)

	a.Games.OnEnding(a.Tournaments.GameResult)

	a.Games.OnResult(rating.RateGame)
	a.Games.OnResult(club.CountResult)
	a.Games.OnResult(library.QueueFinishedGame)
	a.Games.OnResult(review.DropOutdated)
	a.Games.OnResult(a.Events.GameResult)

	a.DB.OnMerge(a.Tournaments.MergeUser) // an event is locked before its games
	a.DB.OnMerge(club.AdoptGames)
	a.DB.OnMerge(a.Games.PauseAdoptedGames)
	a.DB.OnMerge(a.Club.AdoptSeeks)
	a.DB.OnMerge(analysis.MergeUser)
	a.DB.OnMerge(notes.MergeUser)
	a.DB.OnMerge(repertoire.MergeUser)
	a.DB.OnMerge(library.MergeUser)
	a.DB.OnMerge(puzzle.MergeUser)
	a.DB.OnMerge(exercise.MergeUser)
	a.DB.OnMerge(learn.MergeUser)
	a.DB.OnMerge(review.MergeUser)
	a.DB.OnMerge(a.Classes.MergeUser)
	a.DB.OnMerge(notify.MergeUser)
	a.DB.OnMerge(func(ctx context.Context, tx *store.Tx, _, member int64) error {
		return a.Games.RateAwaitingGames(ctx, tx, member)
	})

	a.Club.OnNewPassword(mail.EndLinks)
	a.Club.OnNewPassword(class.EndCard)
	a.Club.OnIssuedPassword(a.Mail.DistrustAddress)

	a.DB.OnNotice(a.Mail.QueueDigest)
	a.DB.OnNotice(push.QueueNotice)

	a.CoachSets.OnDelete(a.Classes.FollowDeletion)

	a.DB.OnUpdate(a.Tournaments.UpdateUser)
	a.DB.OnRename(a.Tournaments.RenameUser)
	a.DB.OnBlock(a.Tournaments.FollowBlock)

	a.DB.OnErase(a.Club.DropSeeks)
	a.DB.OnErase(club.ForgetPeople)
	a.DB.OnErase(club.ForgetFormerNames)
	a.DB.OnErase(club.EndCards)
	a.DB.OnErase(mail.EraseUser)
	a.DB.OnErase(holiday.EraseUser)
	a.DB.OnErase(analysis.EraseUser)
	a.DB.OnErase(notes.EraseUser)
	a.DB.OnErase(repertoire.EraseUser)
	a.DB.OnErase(review.EraseUser)
	a.DB.OnErase(puzzle.EraseUser)
	a.DB.OnErase(exercise.EraseUser)
	a.DB.OnErase(learn.EraseUser)
	a.DB.OnErase(a.CoachSets.EraseUser)
	a.DB.OnErase(a.Classes.EraseUser) // a set is locked before the classes
	a.DB.OnErase(a.Tournaments.EraseUser)
	a.DB.OnErase(notify.EraseUser)
}

// addWorkers lists the background work, apart from that of the games themselves.
func (a *App) addWorkers() {
	for range a.CPU.Size() {
		a.AddLoop(a.Jobs.Loop(a.Reviews.Worker()))
		for _, worker := range a.Reviews.ExternalWorkers() {
			a.AddLoop(a.Jobs.Loop(worker))
		}
	}
	miners := a.CPU.BuiltIn() // with no tables, whose long mates would make poor puzzles
	lend := func(ctx context.Context, work func(enginepool.Searcher) error) error {
		return miners.Use(ctx, enginepool.Background, work)
	}
	a.AddLoop(a.Jobs.Loop(a.Puzzles.MiningWorker(a.Library, lend)))
	a.AddLoop(a.Jobs.Loop(a.Reviews.SummaryWorker()))
	a.AddLoop(a.Jobs.Loop(a.CoachSets.CheckWorker()))
	a.AddLoop(a.Jobs.Loop(a.Classes.StartWorker()))
	a.AddLoop(a.Tables.Loop())
	a.AddLoop(a.Library.RefreshLoop())
	a.AddLoop(a.Jobs.Loop(a.Club.WithdrawalWorker()))
	a.AddLoop(a.Jobs.Loop(a.Push.Worker()))
	a.AddLoop(a.Club.LapseLoop())
	a.AddLoop(a.Club.ChallengersLoop(a.Events.ListeningUsers))
	a.AddLoop(a.Tournaments.Loop())
	a.AddLoop(a.Club.SettingsLoop())
	a.AddLoop(a.Club.PresenceLoop(a.Events.ListeningMembers))
	a.AddLoop(jobs.Loop{
		Name:  "clearing abandoned guests and invitations",
		Task:  func(ctx context.Context) error { return a.DB.ClearAbandoned(ctx, a.Now()) },
		Every: time.Hour,
	})
	for _, loop := range a.Mail.Loops(a.Jobs) {
		a.AddLoop(loop)
	}
	for _, loop := range a.Events.Loops() {
		a.AddLoop(loop)
	}
}

// Now returns the time by the site's clock, which tests can set.
func (a *App) Now() time.Time { return a.Games.Now() }

// AddLoop adds a loop that runs from Start until Close.
func (a *App) AddLoop(loop jobs.Loop) { a.loops = append(a.loops, loop) }

// Start begins the background work. Call it once, before serving requests.
func (a *App) Start(ctx context.Context) error {
	if err := a.Club.ReadSettings(ctx); err != nil {
		return err
	}
	if err := a.Games.Start(ctx); err != nil {
		return err
	}
	for _, loop := range a.loops {
		a.background.Repeat(loop)
	}
	return nil
}

// Close ends the background work and waits for it. It leaves the database open.
func (a *App) Close() {
	a.background.Close()
	a.Games.Close()
	for _, program := range a.programs {
		program.Close()
	}
}
