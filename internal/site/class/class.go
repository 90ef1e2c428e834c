// Package class keeps coaches' classes, their pupils and their homework.
//
// A piece of homework is a set of exercises of its own, which borrows the items of a
// coach's set or of the path. So a coach sees only what was done as homework, and
// pupils never get into the set that it was made from.
package class

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/role"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
)

// The limits. Lengths are in characters.
const (
	MaxClasses    = 30  // of one coach
	MaxJoined     = 10  // classes of one pupil
	MaxPupils     = 100 // in one class
	MaxHomework   = 200 // of one class
	MaxNameLength = 60  // of a class or a pupil
)

// Reasons for refusing a class.
var (
	ErrTooManyClasses = errors.New("the coach has too many classes")
	ErrNameLength     = errors.New("the name is empty or too long")
	ErrNameInUse      = errors.New("the coach has a class of that name")
)

// Service is one node's access to the classes.
type Service struct {
	DB   *store.DB
	Sets *teach.Service
	Now  func() time.Time
}

// Class is a coach's group of pupils.
type Class struct {
	ID        string
	Coach     int64
	CoachName string
	Code      string // empty while nobody can join by code
	Pupils    int
	Settings
}

// Settings are what a coach chooses.
type Settings struct {
	Name         string
	StrangerChat bool // pupils may chat with people outside their classes
}

// Topic is announced when a class, its pupils or its homework change, and when an item is solved.
func Topic(class string) string { return "class:" + class }

const (
	classColumns = `c.id, c.coach_id, coach.name, COALESCE(c.code, ''), c.name, c.stranger_chat,
		(SELECT COUNT(*) FROM class_pupils WHERE class_id = c.id)`
	fromClasses   = ` FROM classes c JOIN users coach ON coach.id = c.coach_id `
	selectClasses = `SELECT ` + classColumns + fromClasses
)

// fields returns where to scan classColumns.
func (c *Class) fields() []any {
	return []any{&c.ID, &c.Coach, &c.CoachName, &c.Code, &c.Name, &c.StrangerChat, &c.Pupils}
}

func scanClass(row store.Scanner) (c Class, err error) {
	err = row.Scan(c.fields()...)
	return c, err
}

func findClass(ctx context.Context, from store.Querier, id string) (Class, error) {
	return scanClass(from.QueryRow(ctx, selectClasses+`WHERE c.id = ?`, id))
}

// CoachedBy returns a user's own classes, the oldest first.
func (s *Service) CoachedBy(ctx context.Context, user int64) ([]Class, error) {
	return coachedBy(ctx, s.DB, user)
}

func coachedBy(ctx context.Context, from store.Querier, user int64) ([]Class, error) {
	return store.All(ctx, from, scanClass, selectClasses+`WHERE c.coach_id = ? ORDER BY c.created_at, c.id`, user)
}

// Coach holds the powers over one class. It is the only way to pupils' names and work.
type Coach struct {
	Class // as it was when the powers were taken up

	service *Service
}

// AsCoach returns the user's powers over a class. To anybody but its coach, the class is store.ErrNotFound.
func (s *Service) AsCoach(ctx context.Context, user *store.User, id string) (*Coach, error) {
	inCharge, err := role.InCharge(ctx, s.DB, role.Person{User: user}, role.Class{ID: id})
	if err != nil {
		return nil, err
	}
	if !inCharge {
		return nil, store.ErrNotFound
	}
	found, err := findClass(ctx, s.DB, id)
	return &Coach{Class: found, service: s}, err
}

// lockClasses keeps other changes to any class waiting, which are too rare to need a
// lock each. A transaction that locks accounts does so first.
func lockClasses(ctx context.Context, tx *store.Tx) error { return tx.Lock(ctx, "classes") }

func (s *Service) write(ctx context.Context, change func(*store.Tx) error) error {
	return s.DB.Write(ctx, func(tx *store.Tx) error {
		if err := lockClasses(ctx, tx); err != nil {
			return err
		}
		return change(tx)
	})
}

// write changes the class if it still exists, and then reads it afresh.
func (c *Coach) write(ctx context.Context, change func(*store.Tx) error) error {
	return c.service.write(ctx, func(tx *store.Tx) (err error) {
		if c.Class, err = findClass(ctx, tx, c.ID); err != nil {
			return err
		}
		tx.Announce(Topic(c.ID))
		if err := change(tx); err != nil {
			return err
		}
		c.Class, err = findClass(ctx, tx, c.ID)
		return err
	})
}

// Open makes a class with a member as its coach, and gives it a code.
func (s *Service) Open(ctx context.Context, coach *store.User, settings Settings) (opened Class, err error) {
	if coach.Guest() {
		return Class{}, club.ErrMembersOnly
	}
	if settings.Name, err = tidyName(settings.Name); err != nil {
		return Class{}, err
	}
	id := newID()
	err = s.write(ctx, func(tx *store.Tx) error {
		others, err := coachedBy(ctx, tx, coach.ID)
		if err != nil {
			return err
		}
		if len(others) >= MaxClasses {
			return ErrTooManyClasses
		}
		if err := requireFreeName(others, id, settings.Name); err != nil {
			return err
		}
		code, err := unusedCode(ctx, tx)
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO classes (id, coach_id, name, code, stranger_chat, created_at) VALUES (?, ?, ?, ?, ?, ?)`,
			id, coach.ID, settings.Name, code, settings.StrangerChat, store.Millis(s.Now()))
		if err != nil {
			return err
		}
		opened, err = findClass(ctx, tx, id)
		return err
	})
	return opened, err
}

// requireFreeName also keeps a request that is sent twice from opening two classes.
func requireFreeName(classes []Class, id, name string) error {
	for _, other := range classes {
		if other.ID != id && strings.EqualFold(other.Name, name) {
			return ErrNameInUse
		}
	}
	return nil
}

// Change stores the class's settings.
func (c *Coach) Change(ctx context.Context, settings Settings) (err error) {
	if settings.Name, err = tidyName(settings.Name); err != nil {
		return err
	}
	return c.write(ctx, func(tx *store.Tx) error {
		others, err := coachedBy(ctx, tx, c.Coach)
		if err != nil {
			return err
		}
		if err := requireFreeName(others, c.ID, settings.Name); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `UPDATE classes SET name = ?, stranger_chat = ? WHERE id = ?`, settings.Name, settings.StrangerChat, c.ID)
		if err != nil || settings.StrangerChat == c.StrangerChat {
			return err
		}
		pupils, err := usersIn(ctx, tx, c.ID)
		if err != nil {
			return err
		}
		return c.service.reviewChats(ctx, tx, pupils...)
	})
}

// Delete ends the class, with its homework and all the work on it. The pupils keep their accounts.
func (c *Coach) Delete(ctx context.Context) error {
	return c.service.write(ctx, func(tx *store.Tx) error { return c.service.deleteClass(ctx, tx, c.Class) })
}

func (s *Service) deleteClass(ctx context.Context, tx *store.Tx, ended Class) error {
	tx.Announce(Topic(ended.ID))
	pupils, err := usersIn(ctx, tx, ended.ID)
	if err != nil {
		return err
	}
	// The pupils go first, or each would get an event for each piece of homework.
	if err := s.dismiss(ctx, tx, ended, pupils...); err != nil {
		return err
	}
	if err := s.deleteHomework(ctx, tx, `h.class_id = ?`, ended.ID); err != nil {
		return err
	}
	if err := s.retractLeaving(ctx, tx, ended); err != nil {
		return err
	}
	_, err = tx.Exec(ctx, `DELETE FROM classes WHERE id = ?`, ended.ID)
	return err
}

func newID() string { return strings.ToLower(rand.Text()[:12]) }

// tidyName makes a name one line, with nothing that would reorder the text around it.
func tidyName(typed string) (string, error) {
	name := strings.Join(strings.FieldsFunc(typed, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.In(r, unicode.Cc, unicode.Bidi_Control)
	}), " ")
	isVisible := func(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.S, unicode.P) }
	if !strings.ContainsFunc(name, isVisible) || utf8.RuneCountInString(name) > MaxNameLength {
		return "", ErrNameLength
	}
	return name, nil
}
