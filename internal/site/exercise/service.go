package exercise

import (
	"context"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Service runs attempts at the items of all sources.
type Service struct {
	db      *store.DB
	games   *play.Service
	sources map[string]Source
}

// New returns a Service with no source yet. The games say which positions a user
// may get no help with, and what time it is.
func New(db *store.DB, games *play.Service) *Service {
	return &Service{db: db, games: games, sources: map[string]Source{}}
}

// AddSource makes a source supply the set of that name, and those whose IDs begin
// with the name and a dot. Call it before serving requests.
func (s *Service) AddSource(name string, source Source) { s.sources[name] = source }

func (s *Service) source(set string) (Source, error) {
	name, _, _ := strings.Cut(set, ".")
	if source := s.sources[name]; source != nil {
		return source, nil
	}
	return nil, store.ErrNotFound
}

// Summary returns a set's items and a user's progress through them.
func (s *Service) Summary(ctx context.Context, user int64, set string) (Summary, error) {
	source, err := s.source(set)
	if err != nil {
		return Summary{}, err
	}
	items, err := source.Items(ctx, user, set)
	if err != nil {
		return Summary{}, err
	}
	progress, err := ReadProgress(ctx, s.db, user, set)
	return summarise(items, progress, s.games.Now()), err
}

// Open returns the user's unfinished attempt, or else the start of a new one. It
// stores nothing.
func (s *Service) Open(ctx context.Context, ref Ref) (Standing, error) {
	_, standing, err := s.open(ctx, ref)
	if err != nil {
		return Standing{}, err
	}
	if standing.Attempt.Status == Slipped {
		standing.Attempt.setStatus(Playing, Text{})
	}
	_, err = s.admit(ctx, ref.User, standing)
	return standing, err
}

// admit returns the positions that the user's games bar, and refuses an attempt that is at one.
func (s *Service) admit(ctx context.Context, user int64, standing Standing) (play.Barred, error) {
	if standing.Item.OwnAnswers {
		return play.Barred{}, nil
	}
	barred, err := s.games.Barred(ctx, user)
	if err != nil {
		return barred, err
	}
	return barred, barred.Check(standing.State.Game.Position())
}

func (s *Service) open(ctx context.Context, ref Ref) (record, Standing, error) {
	if _, err := s.source(ref.Set); err != nil {
		return record{}, Standing{}, err
	}
	stored, err := findRecord(ctx, s.db, ref)
	if err != nil {
		return stored, Standing{}, err
	}
	attempt := stored.attempt
	if attempt.Status.Over() {
		attempt = attempt.next()
	}
	standing, err := s.stand(ctx, stored, attempt)
	return stored, standing, err
}

// stand replays an attempt, or begins it if it is empty or of another edition.
func (s *Service) stand(ctx context.Context, stored record, attempt Attempt) (Standing, error) {
	source, err := s.source(stored.Set)
	if err != nil {
		return Standing{}, err
	}
	item, err := source.Item(ctx, stored.Ref, attempt.Round)
	if err != nil {
		return Standing{}, err
	}
	if edition := item.edition(); edition != attempt.Edition {
		attempt = Attempt{
			Commands: attempt.Commands, Round: attempt.Round, Tried: attempt.Tried, SolvedIn: attempt.SolvedIn,
			Edition: edition, Status: Playing,
		}
	}
	state, err := item.Begin()
	if err == nil {
		state, err = state.After(attempt.Line...)
	}
	return Standing{Item: item, State: state, Attempt: attempt, Progress: stored.Progress}, err
}

// Do carries out a command on the standing that the token names. If that is no
// longer the current one, it changes nothing and returns what the latest command
// did. So a command that is sent twice counts once, and has the same answer.
func (s *Service) Do(ctx context.Context, ref Ref, token string, command Command) (Standing, error) {
	stored, standing, err := s.open(ctx, ref)
	if err != nil {
		return Standing{}, err
	}
	barred, err := s.admit(ctx, ref.User, standing)
	if err != nil {
		return Standing{}, err
	}
	if standing.Token() != token {
		return s.stand(ctx, stored, stored.attempt)
	}

	// A judge may be slow, so it runs outside the transaction.
	t := &turn{Standing: standing, now: s.games.Now(), barred: barred}
	if err := command(ctx, t); err != nil {
		return Standing{}, err
	}
	if t.Progress.Tries > standing.Progress.Tries {
		t.Attempt.Tried = t.Attempt.Edition
	}
	if t.Progress.Solves > standing.Progress.Solves {
		t.Attempt.SolvedIn = t.Attempt.Edition
	}
	stored.Progress, stored.attempt = t.Progress, t.Attempt
	stored.TriedAt = t.now
	stored.attempt.Commands++
	var saved bool
	err = s.db.Write(ctx, func(tx *store.Tx) (err error) {
		if saved, err = stored.save(ctx, tx); !saved || err != nil {
			return err
		}
		if watcher, isWatched := s.watcher(ref.Set); isWatched {
			return watcher.Progressed(ctx, tx, ref, stored.Progress)
		}
		return nil
	})
	if err != nil {
		return Standing{}, err
	}
	if !saved {
		// If it was another command that got in first, the token is now out of date.
		return s.Do(ctx, ref, token, command)
	}
	return s.stand(ctx, stored, stored.attempt)
}
