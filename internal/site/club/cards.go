package club

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// MaxCards is how many can be made at once.
	MaxCards = 200

	// A card's password is digits, which a child finds on any keyboard in any language.
	cardDigits    = 9
	cardPasswords = 1_000_000_000
)

// ErrCardCount refuses an order for cards.
var ErrCardCount = fmt.Errorf("a set has 1 to %d cards", MaxCards)

// NameError says which of several names was refused.
type NameError struct {
	Name string
	Err  error
}

func (e *NameError) Error() string { return fmt.Sprintf("%q: %v", e.Name, e.Err) }

func (e *NameError) Unwrap() error { return e.Err }

// Card is what a member needs to sign in.
type Card struct {
	Name     string
	Password string
}

// CardOrder asks for a set of sign-in cards.
//
// The passwords follow from the key, of which the database holds only a hash. So
// whoever has the key can get the cards again, and a stolen backup gives none away.
type CardOrder struct {
	Key     string   // random, and chosen by the client
	Names   []string // of accounts to make
	Members []string // of those whose card, password and sessions the new card replaces
}

// draftCard is what can be worked out before the transaction.
type draftCard struct {
	newAccount
	member int64 // 0 for an account to make
	salt   string
}

// MakeCards makes the whole set or none of it. If the key has been used, it makes
// nothing and returns what Cards does.
func (m *CardMaker) MakeCards(ctx context.Context, order CardOrder) ([]Card, error) {
	if count := len(order.Names) + len(order.Members); count == 0 || count > MaxCards {
		return nil, ErrCardCount
	}
	if err := m.makeCards(ctx, order); err != nil {
		// The same order, sent twice, finds its own names taken.
		if made, _ := m.hasMade(ctx, m.club.db, order.Key); !made {
			return nil, err
		}
	}
	return m.Cards(ctx, order.Key)
}

func (m *CardMaker) makeCards(ctx context.Context, order CardOrder) error {
	if made, err := m.hasMade(ctx, m.club.db, order.Key); made || err != nil {
		return err
	}
	if err := m.requireRoom(ctx, m.club.db, len(order.Names)); err != nil {
		return err
	}
	drafts, err := m.draftCards(ctx, order)
	if err != nil {
		return err
	}
	// One at a time, so that somebody who signs in meanwhile waits for one hash at most.
	for i := range drafts {
		drafts[i].salt = rand.Text()
		if drafts[i].hash, err = m.club.passwords.hash(ctx, cardPassword(order.Key, drafts[i].salt)); err != nil {
			return err
		}
	}
	return m.club.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.Lock(ctx, "cards"); err != nil {
			return err
		}
		if made, err := m.hasMade(ctx, tx, order.Key); made || err != nil {
			return err
		}
		if err := m.requireRoom(ctx, tx, len(order.Names)); err != nil {
			return err
		}
		users := make([]int64, len(drafts))
		for place, draft := range drafts {
			user, err := m.giveCard(ctx, tx, draft)
			if err != nil {
				return &NameError{draft.name.text, err}
			}
			users[place] = user
			_, err = tx.Exec(ctx, `INSERT INTO sign_in_cards (key_hash, place, user_id, salt) VALUES (?, ?, ?, ?)`,
				m.hashKey(order.Key), place, user, draft.salt)
			if err != nil {
				return err
			}
		}
		if m.sponsor == nil {
			return nil
		}
		return m.sponsor.Welcome(ctx, tx, users)
	})
}

// draftCards refuses what it can before any time is spent on hashing.
func (m *CardMaker) draftCards(ctx context.Context, order CardOrder) (drafts []draftCard, err error) {
	claimed := nameSet{}
	for _, typed := range order.Names {
		wanted, err := parseName(typed)
		if err == nil {
			err = m.club.claimName(ctx, claimed, wanted)
		}
		if err != nil {
			return nil, &NameError{typed, err}
		}
		drafts = append(drafts, draftCard{newAccount: newAccount{name: wanted}})
	}
	for _, typed := range order.Members {
		member, err := m.club.Member(ctx, typed)
		if err == nil && member.Admin {
			err = ErrOtherAdmin
		}
		if err == nil {
			err = m.requireSponsored(ctx, m.club.db, member.ID)
		}
		if err != nil {
			return nil, &NameError{typed, err}
		}
		if held := describeName(member.Name); !claimed.has(held) {
			claimed.add(held)
			drafts = append(drafts, draftCard{newAccount: newAccount{name: held}, member: member.ID})
		}
	}
	return drafts, nil
}

func (m *CardMaker) giveCard(ctx context.Context, tx *store.Tx, draft draftCard) (int64, error) {
	if draft.member == 0 {
		user, err := m.powers().insertMember(ctx, tx, draft.newAccount, false)
		if err != nil {
			return 0, err
		}
		return user.ID, nil
	}
	return draft.member, m.powers().changeLocked(ctx, tx, draft.member, "reset-password", func(tx *store.Tx, user *store.User) error {
		if err := m.requireSponsored(ctx, tx, user.ID); err != nil {
			return err
		}
		return m.club.issuePassword(ctx, tx, user.ID, draft.hash)
	})
}

func (m *CardMaker) hasMade(ctx context.Context, from store.Querier, key string) (made bool, err error) {
	err = from.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM sign_in_cards WHERE key_hash = ?)`, m.hashKey(key)).Scan(&made)
	return made, err
}

// Cards returns those of a set that still work. Only its maker can read a set, and a
// sponsor only the cards that they could still replace.
func (m *CardMaker) Cards(ctx context.Context, key string) (cards []Card, err error) {
	type issued struct {
		member     int64
		isAdmin    bool
		name, salt string
	}
	scan := func(row store.Scanner) (card issued, err error) {
		err = row.Scan(&card.member, &card.isAdmin, &card.name, &card.salt)
		return card, err
	}
	working, err := store.All(ctx, m.club.db, scan, `SELECT u.id, u.admin, u.name, c.salt
		FROM sign_in_cards c JOIN users u ON u.id = c.user_id
		WHERE c.key_hash = ? AND c.salt <> '' ORDER BY c.place`, m.hashKey(key))
	if err != nil {
		return nil, err
	}
	for _, card := range working {
		err := m.requireSponsored(ctx, m.club.db, card.member)
		if errors.Is(err, ErrNotSponsored) || card.isAdmin && m.IsSponsored() {
			continue
		}
		if err != nil {
			return nil, err
		}
		cards = append(cards, Card{Name: card.name, Password: cardPassword(key, card.salt)})
	}
	return cards, nil
}

func (m *CardMaker) hashKey(key string) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%d %s", m.user, key)))
}

func cardPassword(key, salt string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(salt))
	return fmt.Sprintf("%0*d", cardDigits, binary.BigEndian.Uint64(mac.Sum(nil))%cardPasswords)
}

// EndCards is for a member whose password has changed or whose account has gone. The
// rows stay, so that an order that is sent again cannot bring an old card back.
func EndCards(ctx context.Context, tx *store.Tx, user int64) error {
	_, err := tx.Exec(ctx, `UPDATE sign_in_cards SET salt = '' WHERE user_id = ?`, user)
	return err
}

// asOnCard takes the gaps out of a password that was typed as a card shows it, if
// the member has a card.
func (c *Club) asOnCard(ctx context.Context, user int64, typed string) (string, error) {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || r == '-' }
	digits := strings.Join(strings.FieldsFunc(width.Narrow.String(typed), isGap), "")
	if digits == typed || len(digits) != cardDigits {
		return typed, nil
	}
	var place int
	err := c.db.QueryRow(ctx, `SELECT place FROM sign_in_cards WHERE user_id = ? AND salt <> ''`, user).Scan(&place)
	if errors.Is(err, store.ErrNotFound) {
		return typed, nil
	}
	return digits, err
}
