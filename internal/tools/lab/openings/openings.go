// Package openings reads lists of starting points for games, and varies them.
package openings

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// ReadFile is [Read] on a file.
func ReadFile(path string, rules xiangqi.Rules) ([]*xiangqi.Game, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	games, err := Read(file, rules)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return games, nil
}

// maxListBytes holds some 400,000 openings of eight plies.
const maxListBytes = 16 << 20

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Read returns a game for each line, which holds ICCS moves from the standard
// start, or a FEN and optionally "moves" and more. "#" starts a comment.
func Read(r io.Reader, rules xiangqi.Rules) ([]*xiangqi.Game, error) {
	list, err := io.ReadAll(io.LimitReader(withoutBOM(r), maxListBytes+1))
	if err != nil {
		return nil, err
	}
	if len(list) > maxListBytes {
		return nil, fmt.Errorf("the list is longer than %d MiB", maxListBytes>>20)
	}
	var games []*xiangqi.Game
	for i, line := range strings.Split(lineEnds.Replace(string(list)), "\n") {
		text, _, _ := strings.Cut(line, "#")
		if strings.TrimSpace(text) == "" {
			continue
		}
		game, err := parse(text, rules)
		if err == nil && game.Verdict().Result != xiangqi.Ongoing {
			err = fmt.Errorf("the game is over already: %v", game.Verdict())
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		games = append(games, game)
	}
	if len(games) == 0 {
		return nil, errors.New("there is no opening in it")
	}
	return games, nil
}

func parse(line string, rules xiangqi.Rules) (*xiangqi.Game, error) {
	if strings.Contains(line, "/") {
		return xiangqi.ParseGame(line, rules)
	}
	game := xiangqi.NewGame(xiangqi.Start(), rules)
	for _, word := range strings.Fields(line) {
		if err := play(game, word); err != nil {
			return nil, err
		}
	}
	return game, nil
}

func play(game *xiangqi.Game, word string) error {
	move, err := xiangqi.ParseMove(word)
	if err == nil {
		err = game.Play(move)
	}
	if err != nil {
		return fmt.Errorf("ply %d: %w", game.Ply()+1, err)
	}
	return nil
}

func withoutBOM(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// Vary plays up to plies random moves that take nothing, give no check and
// leave no more pieces hanging, so that the position stays roughly as balanced
// as it was. It stops early where there is no such move.
func Vary(game *xiangqi.Game, plies int, random *rand.Rand) {
	for range plies {
		moves := game.LegalMoves()
		random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
		if !slices.ContainsFunc(moves, func(move xiangqi.Move) bool { return playIfCalm(game, move) }) {
			return
		}
	}
}

func playIfCalm(game *xiangqi.Game, move xiangqi.Move) bool {
	before := game.Position()
	if before.At(move.To) != xiangqi.NoPiece || game.Play(move) != nil {
		return false
	}
	after := game.Position()
	opponent := after.Turn()
	isCalm := !after.InCheck() && game.Verdict().Result == xiangqi.Ongoing &&
		hanging(after, opponent) <= hanging(before, opponent)
	if !isCalm {
		game.Undo()
	}
	return isCalm
}

// hanging counts the attacker's captures of a chariot or an unprotected piece.
func hanging(position xiangqi.Position, attacker xiangqi.Color) int {
	count := 0
	for _, threat := range position.Threats(attacker) {
		if !threat.Protected || position.At(threat.Victim).Kind() == xiangqi.Chariot {
			count++
		}
	}
	return count
}
