package club

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/rating/glicko"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Reasons why a game cannot be rated.
var (
	ErrRatedUntimed  = errors.New("a rated game needs a clock")
	ErrRatedHandicap = errors.New("a game at a handicap cannot be rated")
	ErrRatedPosition = errors.New("a game from a set position cannot be rated")
)

// ErrPositionAndHandicap refuses an offer with two starting positions.
var ErrPositionAndHandicap = errors.New("an offer has a set position or a handicap, but not both")

// anySide is the side of a seek whose owner does not mind.
const anySide = "random"

// Proposal is the game that a seek offers, as its owner sees it.
type Proposal struct {
	Rated      bool
	OrUnrated  bool // rather than not play someone who cannot or will not be rated
	Rules      xiangqi.RuleSet
	Time       game.TimeControl
	Side       string // "red", "black" or anySide
	Handicap   game.Handicap
	OwnerGives bool   // the handicap; false when there is none
	StartFEN   string // of a set position; empty for the usual one
	Range      RatingRange
}

// takenBy returns the proposal as it stands with this user as one of the players.
func (p Proposal) takenBy(user *store.User) Proposal {
	if p.OrUnrated && user.Guest() {
		p.Rated, p.OrUnrated = false, false
	}
	return p
}

func (p Proposal) validate() error {
	switch {
	case p.Rated && !p.Time.Timed():
		return ErrRatedUntimed
	case p.Rated && p.Handicap != "":
		return ErrRatedHandicap
	case p.Rated && p.StartFEN != "":
		return ErrRatedPosition
	case p.Handicap != "" && p.StartFEN != "":
		return ErrPositionAndHandicap
	case p.Range.Max != 0 && p.Range.Min > p.Range.Max:
		return ErrRangeReversed
	case p.Range != RatingRange{} && !p.Time.Timed():
		return ErrRangeUntimed
	}
	terms, err := p.terms(xiangqi.Red)
	if err != nil {
		return err
	}
	return terms.Validate()
}

// tidyStart writes a set position in the one form that is stored and compared.
func tidyStart(typed string) (string, error) {
	if typed == "" {
		return "", nil
	}
	start, err := xiangqi.ParseFEN(typed)
	if usual := xiangqi.Start(); err != nil || start.Setup() == usual.Setup() {
		return "", err
	}
	return start.FEN(), nil
}

func (p Proposal) terms(ownerSide xiangqi.Color) (terms game.Terms, err error) {
	terms = game.Standard()
	terms.Origin, terms.Rules, terms.Time, terms.Handicap = game.FromLobby, p.Rules, p.Time, p.Handicap
	if p.Rated {
		terms.MakeRated()
	}
	if p.StartFEN != "" {
		terms.Start, err = xiangqi.ParseFEN(p.StartFEN)
	} else if p.Handicap != "" {
		giver := ownerSide.Other()
		if p.OwnerGives {
			giver = ownerSide
		}
		terms.Start, err = p.Handicap.Position(giver)
	}
	return terms, err
}

// ownerSide honours the owner's wish, or else the taker's, or draws lots.
func (p Proposal) ownerSide(takerWish string) xiangqi.Color {
	for _, side := range game.Sides {
		if p.Side == side.String() || takerWish == side.Other().String() {
			return side
		}
	}
	return game.Sides[rand.IntN(len(game.Sides))]
}

// SeekStatus says whether a seek was answered.
type SeekStatus string

// The stages of a seek.
const (
	SeekOpen     SeekStatus = "open"
	SeekMatched  SeekStatus = "matched"
	SeekDeclined SeekStatus = "declined"
)

// Seek is an offer to play anyone or, as a challenge, one member.
type Seek struct {
	ID string
	Proposal
	Owner       int64
	OwnerName   string
	OwnerRating int // 0 when the owner has none
	Provisional bool
	Target      int64 // 0 when anyone may accept
	TargetName  string
	CreatedAt   time.Time
	ExpiresAt   time.Time
	Status      SeekStatus
	Game        string // once matched

	taker int64
}

func (s Seek) offersSameAs(other Seek) bool {
	return s.Proposal == other.Proposal && s.Target == other.Target
}

// selectSeeks takes the present time, and hides the seeks that have expired.
const selectSeeks = `SELECT s.id, s.rated, s.or_unrated, s.rules, s.clock_initial, s.clock_increment, s.clock_move_limit,
	s.clock_days, s.side, s.handicap, s.owner_gives, s.owner_id, o.name, COALESCE(r.rating, 0),
	COALESCE(r.provisional, TRUE), s.target_id, COALESCE(t.name, ''), s.created_at, s.expires_at,
	s.status, s.game_id, s.taker_id, s.start_fen, s.min_rating, s.max_rating
	FROM seeks s JOIN users o ON o.id = s.owner_id LEFT JOIN users t ON t.id = s.target_id
	LEFT JOIN ratings r ON r.user_id = s.owner_id AND r.speed = s.speed
	WHERE s.expires_at > ? AND `

func scanSeek(row store.Scanner) (s Seek, err error) {
	var initial, increment, moveLimit int64
	var rating float64
	err = row.Scan(&s.ID, &s.Rated, &s.OrUnrated, &s.Rules, &initial, &increment, &moveLimit,
		&s.Time.Days, &s.Side, &s.Handicap, &s.OwnerGives, &s.Owner, &s.OwnerName, &rating,
		&s.Provisional, &s.Target, &s.TargetName, store.Time(&s.CreatedAt), store.Time(&s.ExpiresAt),
		&s.Status, &s.Game, &s.taker, &s.StartFEN, &s.Range.Min, &s.Range.Max)
	s.Time.Initial = time.Duration(initial) * time.Millisecond
	s.Time.Increment = time.Duration(increment) * time.Millisecond
	s.Time.MoveLimit = time.Duration(moveLimit) * time.Millisecond
	if rating == 0 && s.Rated {
		rating = glicko.Start().Value
	}
	s.OwnerRating = int(math.Round(rating))
	return s, err
}

// findSeeks returns the unexpired seeks that meet the condition.
func (c *Club) findSeeks(ctx context.Context, from store.Querier, condition string, args ...any) ([]Seek, error) {
	args = append([]any{store.Millis(c.games.Now())}, args...)
	return store.All(ctx, from, scanSeek, selectSeeks+condition, args...)
}

func (c *Club) findSeek(ctx context.Context, from store.Querier, id string) (Seek, error) {
	seek, err := scanSeek(from.QueryRow(ctx, selectSeeks+`s.id = ?`, store.Millis(c.games.Now()), id))
	return seek, notFoundAs(err, ErrSeekGone)
}

func (c *Club) insertSeek(ctx context.Context, tx *store.Tx, s Seek) error {
	_, err := tx.Exec(ctx, `INSERT INTO seeks (id, owner_id, target_id, rated, or_unrated, rules, side, handicap,
		owner_gives, speed, clock_initial, clock_increment, clock_move_limit, clock_days, created_at, expires_at, status,
		start_fen, min_rating, max_rating)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		s.ID, s.Owner, s.Target, s.Rated, s.OrUnrated, string(s.Rules), s.Side, string(s.Handicap), s.OwnerGives,
		string(s.Time.Speed()), s.Time.Initial.Milliseconds(), s.Time.Increment.Milliseconds(),
		s.Time.MoveLimit.Milliseconds(), s.Time.Days, store.Millis(s.CreatedAt), store.Millis(s.ExpiresAt),
		string(s.Status), s.StartFEN, s.Range.Min, s.Range.Max)
	c.announceSeek(ctx, tx, s, notify.ChallengeMade)
	return err
}

// deleteSeeks removes the seeks that meet the condition, and tells whom it concerns.
// The kind of event is for the challenges that were still open.
func (c *Club) deleteSeeks(ctx context.Context, tx *store.Tx, kind notify.Kind, condition string, args ...any) error {
	scan := func(row store.Scanner) (s Seek, err error) {
		err = row.Scan(&s.ID, &s.Owner, &s.Target, &s.Status)
		return s, err
	}
	deleted, err := store.All(ctx, tx, scan, `DELETE FROM seeks WHERE `+condition+` RETURNING id, owner_id, target_id, status`, args...)
	for _, seek := range deleted {
		if seek.Status == SeekOpen {
			c.announceSeek(ctx, tx, seek, kind)
		} else {
			tx.Announce(SeeksTopic(seek.Owner))
		}
	}
	return err
}
