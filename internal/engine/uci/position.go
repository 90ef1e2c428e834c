package uci

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/coordinates"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var errNoPosition = errors.New("there is no position, because the last one was refused")

// position is what the GUI has set up. It becomes a game only when a search
// starts, since the rule set may still change.
type position struct {
	start   xiangqi.Position
	moves   []xiangqi.Move
	current xiangqi.Position
	banned  []xiangqi.Move
}

func startPosition() *position {
	return &position{start: xiangqi.Start(), current: xiangqi.Start()}
}

func (s *session) setPosition(args []string) (err error) {
	s.position, err = parsePosition(args, s.settings.ranks)
	return err
}

// parsePosition reads "{startpos | fen FEN} [moves MOVE...]". Only the rules of
// movement apply, as the GUI may judge repetition otherwise than we do.
func parsePosition(args []string, ranks coordinates.FirstRank) (*position, error) {
	var moves []string
	if i := slices.Index(args, "moves"); i >= 0 {
		args, moves = args[:i], args[i+1:]
	}
	p := startPosition()
	switch {
	case len(args) == 1 && strings.EqualFold(args[0], "startpos"):
	case len(args) > 1 && strings.EqualFold(args[0], "fen"):
		start, err := xiangqi.ParseFEN(strings.Join(args[1:], " "))
		if err != nil {
			return nil, err
		}
		p.start, p.current = start, start
	default:
		return nil, errors.New(`position takes "startpos" or "fen FEN", then optionally "moves MOVE..."`)
	}
	for i, text := range moves {
		move, next, err := playMove(p.current, text, ranks)
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
		p.moves, p.current = append(p.moves, move), next
	}
	return p, nil
}

func (p *position) game(rules xiangqi.Rules) (*xiangqi.Game, error) {
	game := xiangqi.NewGame(p.start, rules)
	for _, move := range p.moves {
		if err := game.Replay(move); err != nil {
			return nil, err
		}
	}
	return game, nil
}

// legalMoves returns the words that are legal moves, and the first that is not
// as an error.
func (p *position) legalMoves(words []string, ranks coordinates.FirstRank) (moves []xiangqi.Move, firstErr error) {
	for _, word := range words {
		move, _, err := playMove(p.current, word, ranks)
		if err == nil && !slices.Contains(moves, move) {
			moves = append(moves, move)
		}
		if firstErr == nil {
			firstErr = err
		}
	}
	return moves, firstErr
}

// banMoves forbids root moves until the next "position".
func (s *session) banMoves(args []string) error {
	if s.position == nil {
		return errNoPosition
	}
	moves, err := s.position.legalMoves(args, s.settings.ranks)
	s.position.banned = slices.Concat(s.position.banned, moves)
	if err != nil {
		return fmt.Errorf("banmoves: %w", err)
	}
	return nil
}

func (s *session) showPosition() error {
	if s.position == nil {
		return errNoPosition
	}
	s.out.line("Fen: " + s.position.current.FEN())
	return nil
}
