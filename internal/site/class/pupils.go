package class

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// Reasons for refusing a pupil.
var (
	ErrFull          = errors.New("the class is full")
	ErrTooManyJoined = errors.New("the pupil is in too many classes")
	ErrOwnClass      = errors.New("a coach cannot be their own pupil")
	ErrNoName        = errors.New("a guest must tell the coach their name")
)

// maxWelcomeNotices is how many pieces of open homework a new pupil is told of, the soonest due first.
const maxWelcomeNotices = 3

// Pupil is a user in one class.
type Pupil struct {
	ID       int64
	User     int64
	Name     string // as the coach knows them
	Account  string // empty for a guest
	Carded   bool   // the coach may replace their sign-in card
	JoinedAt time.Time
}

func pupilsOf(ctx context.Context, from store.Querier, class string) ([]Pupil, error) {
	scan := func(row store.Scanner) (p Pupil, err error) {
		err = row.Scan(&p.ID, &p.User, &p.Name, &p.Account, &p.Carded, store.Time(&p.JoinedAt))
		p.Name = cmp.Or(p.Name, p.Account)
		return p, err
	}
	return store.All(ctx, from, scan, `SELECT p.id, p.user_id, p.name, u.name, p.carded, p.joined_at
		FROM class_pupils p JOIN users u ON u.id = p.user_id WHERE p.class_id = ? ORDER BY p.id`, class)
}

func usersIn(ctx context.Context, from store.Querier, class string) ([]int64, error) {
	return store.All(ctx, from, store.Column[int64], `SELECT user_id FROM class_pupils WHERE class_id = ?`, class)
}

func usersOf(pupils []Pupil) []int64 {
	users := make([]int64, len(pupils))
	for i, pupil := range pupils {
		users[i] = pupil.User
	}
	return users
}

// Roster returns the pupils, in the order in which the language sorts their names.
func (c *Coach) Roster(ctx context.Context, languageTag string) ([]Pupil, error) {
	pupils, err := pupilsOf(ctx, c.service.DB, c.ID)
	order := collate.New(language.Make(languageTag), collate.Numeric)
	slices.SortStableFunc(pupils, func(a, b Pupil) int { return order.CompareString(a.Name, b.Name) })
	return pupils, err
}

// Membership is a class as one of its pupils has it.
type Membership struct {
	Class
	PupilName string // as the coach knows them
}

// JoinedBy returns the classes of which the user is a pupil, the oldest first.
func (s *Service) JoinedBy(ctx context.Context, user int64) ([]Membership, error) {
	return joinedBy(ctx, s.DB, user)
}

func joinedBy(ctx context.Context, from store.Querier, user int64) ([]Membership, error) {
	scan := func(row store.Scanner) (m Membership, err error) {
		err = row.Scan(append(m.fields(), &m.PupilName)...)
		return m, err
	}
	return store.All(ctx, from, scan, `SELECT `+classColumns+`, COALESCE(NULLIF(p.name, ''), u.name)`+fromClasses+`
		JOIN class_pupils p ON p.class_id = c.id JOIN users u ON u.id = p.user_id WHERE p.user_id = ? ORDER BY p.id`, user)
}

// Join makes the user a pupil of the class with a code from ReadCode, under a name that
// only the coach sees. A member may leave it empty. Joining again changes nothing.
func (s *Service) Join(ctx context.Context, user *store.User, code, name string) (joined Class, err error) {
	err = s.write(ctx, func(tx *store.Tx) error {
		if joined, err = withCode(ctx, tx, code); err != nil {
			return err
		}
		own, err := joinedBy(ctx, tx, user.ID)
		switch {
		case err != nil, slices.ContainsFunc(own, func(m Membership) bool { return m.ID == joined.ID }):
			return err
		case joined.Coach == user.ID:
			return ErrOwnClass
		case len(own) >= MaxJoined:
			return ErrTooManyJoined
		case joined.Pupils >= MaxPupils:
			return ErrFull
		}
		label, err := chooseName(ctx, tx, joined.ID, user, name)
		if err != nil {
			return err
		}
		return s.enrol(ctx, tx, joined, user.ID, label)
	})
	return joined, err
}

// chooseName returns the name to store, with a number if another pupil has it.
func chooseName(ctx context.Context, tx *store.Tx, class string, user *store.User, typed string) (string, error) {
	typed = cmp.Or(strings.TrimSpace(typed), user.Name)
	if typed == "" {
		return "", ErrNoName
	}
	wanted, err := tidyName(typed)
	if err != nil {
		return "", err
	}
	others, err := pupilsOf(ctx, tx, class)
	name := wanted
	isNamesake := func(other Pupil) bool { return strings.EqualFold(other.Name, name) }
	for number := 2; slices.ContainsFunc(others, isNamesake); number++ {
		name = wanted + " " + strconv.Itoa(number)
	}
	if name == user.Name {
		return "", err // so that it follows the account's
	}
	return name, err
}

// enrol adds a pupil, and tells them of the homework that is waiting.
func (s *Service) enrol(ctx context.Context, tx *store.Tx, class Class, user int64, name string) error {
	tx.Announce(Topic(class.ID))
	now := s.Now()
	_, err := tx.Exec(ctx, `INSERT INTO class_pupils (class_id, user_id, name, carded, joined_at) VALUES (?, ?, ?, FALSE, ?)`,
		class.ID, user, name, store.Millis(now))
	if err != nil {
		return err
	}
	waiting, err := listHomework(ctx, tx, `h.class_id = ? AND h.announced AND h.due_at > ?`, class.ID, store.Millis(now))
	if err != nil {
		return err
	}
	for _, homework := range waiting[:min(len(waiting), maxWelcomeNotices)] {
		notify.Tell(ctx, tx, homework.started(now), user)
	}
	if err := notify.Retract(ctx, tx, class.ID, []notify.Kind{notify.ClassEnded}, now, user); err != nil {
		return err
	}
	return s.reviewChats(ctx, tx, user)
}

// Leave takes the user out of a class, and tells its coach. Leaving again changes nothing.
func (s *Service) Leave(ctx context.Context, user int64, id string) error {
	return s.write(ctx, func(tx *store.Tx) error {
		own, err := joinedBy(ctx, tx, user)
		index := slices.IndexFunc(own, func(m Membership) bool { return m.ID == id })
		if err != nil || index < 0 {
			return err
		}
		return s.leave(ctx, tx, own[index].Class, user)
	})
}

func (s *Service) leave(ctx context.Context, tx *store.Tx, class Class, user int64) error {
	notify.Tell(ctx, tx, notify.Event{Kind: notify.ClassLeft, Subject: class.ID, At: s.Now()}, class.Coach)
	return s.unenrol(ctx, tx, class.ID, user)
}

func (s *Service) retractLeaving(ctx context.Context, tx *store.Tx, class Class) error {
	return notify.Retract(ctx, tx, class.ID, []notify.Kind{notify.ClassLeft}, s.Now(), class.Coach)
}

// Remove takes a pupil out of the class, and tells them. Removing them again changes nothing.
func (c *Coach) Remove(ctx context.Context, pupil int64) error {
	return c.write(ctx, func(tx *store.Tx) error {
		users, err := store.All(ctx, tx, store.Column[int64], `SELECT user_id FROM class_pupils WHERE class_id = ? AND id = ?`, c.ID, pupil)
		if err != nil {
			return err
		}
		return c.service.dismiss(ctx, tx, c.Class, users...)
	})
}

func (s *Service) dismiss(ctx context.Context, tx *store.Tx, class Class, users ...int64) error {
	notify.Tell(ctx, tx, notify.Event{Kind: notify.ClassEnded, Subject: class.ID, At: s.Now()}, users...)
	return s.unenrol(ctx, tx, class.ID, users...)
}

// unenrol keeps the pupils' work, or leaving and joining again would wipe their tries.
func (s *Service) unenrol(ctx context.Context, tx *store.Tx, class string, users ...int64) error {
	tx.Announce(Topic(class))
	among, list := store.In(s.DB, "user_id", users)
	if _, err := tx.Exec(ctx, `DELETE FROM class_pupils WHERE class_id = ? AND `+among, class, list); err != nil {
		return err
	}
	homework, err := store.All(ctx, tx, store.Column[string], `SELECT id FROM homework WHERE class_id = ?`, class)
	if err != nil {
		return err
	}
	if err := s.retractStart(ctx, tx, users, homework...); err != nil {
		return err
	}
	return s.reviewChats(ctx, tx, users...)
}
