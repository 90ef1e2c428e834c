package class

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// A code is digits, which a child finds on any keyboard in any language.
const (
	CodeDigits = 8
	codes      = 100_000_000
)

// Reasons for refusing a code.
var (
	ErrCodeShape = fmt.Errorf("a class's code has %d digits", CodeDigits)
	ErrNoCode    = errors.New("no class has that code")
)

// ReadCode returns the digits of a code as it is typed, or of a pasted link. It passes
// over gaps and punctuation, and takes the letters O, I and l for the digits that they resemble.
func ReadCode(typed string) (string, error) {
	if _, rest, isLink := strings.Cut(typed, "/join/"); isLink {
		typed, _, _ = strings.Cut(rest, "?")
	}
	code := strings.Map(func(r rune) rune {
		switch {
		case r == 'o':
			return '0'
		case r == 'i', r == 'l':
			return '1'
		case unicode.IsSpace(r), unicode.In(r, unicode.P, unicode.Cf), r == 'ー', r == '−':
			return -1 // a Japanese keyboard's hyphen is ー
		default:
			return r
		}
	}, strings.ToLower(width.Fold.String(typed)))
	if len(code) != CodeDigits || strings.Trim(code, "0123456789") != "" {
		return "", ErrCodeShape
	}
	return code, nil
}

// WithCode returns the class that a code from ReadCode opens. The caller limits guessing.
func (s *Service) WithCode(ctx context.Context, code string) (Class, error) {
	return withCode(ctx, s.DB, code)
}

func withCode(ctx context.Context, from store.Querier, code string) (Class, error) {
	found, err := scanClass(from.QueryRow(ctx, selectClasses+`WHERE c.code = ? AND NOT coach.banned`, code))
	if errors.Is(err, store.ErrNotFound) {
		return Class{}, ErrNoCode
	}
	return found, err
}

// RenewCode gives the class a new code, and ends the old one.
func (c *Coach) RenewCode(ctx context.Context) error {
	return c.write(ctx, func(tx *store.Tx) error {
		code, err := unusedCode(ctx, tx)
		if err == nil {
			_, err = tx.Exec(ctx, `UPDATE classes SET code = ? WHERE id = ?`, code, c.ID)
		}
		return err
	})
}

// CloseCode leaves the class with no code.
func (c *Coach) CloseCode(ctx context.Context) error {
	return c.write(ctx, func(tx *store.Tx) error {
		_, err := tx.Exec(ctx, `UPDATE classes SET code = NULL WHERE id = ?`, c.ID)
		return err
	})
}

func unusedCode(ctx context.Context, tx *store.Tx) (string, error) {
	for {
		number, err := rand.Int(rand.Reader, big.NewInt(codes))
		if err != nil {
			return "", err
		}
		code := fmt.Sprintf("%0*d", CodeDigits, number.Int64())
		var used bool
		err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM classes WHERE code = ?)`, code).Scan(&used)
		if err != nil || !used {
			return code, err
		}
	}
}
