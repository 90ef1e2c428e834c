// Package analysis is the analysis board without its HTTP: the tree of moves that
// a visitor edits, the saving of it, and the engine's running lines.
package analysis

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// The limits of a tree.
const (
	MaxMoves = 20_000  // variations included
	MaxPlies = 2_000   // in any one line
	MaxBytes = 4 << 20 // as JSON, without what Describe adds
)

// The ways in which a tree can be unusable, apart from the errors of the rules.
var (
	ErrTooManyMoves = fmt.Errorf("more than %d moves", MaxMoves)
	ErrLineTooLong  = fmt.Errorf("a line of more than %d plies", MaxPlies)
	ErrTooLarge     = fmt.Errorf("more than %d bytes", MaxBytes)
	ErrBadTree      = errors.New("a move does not follow an earlier one")
)

// Tree is a record as the API and the database hold it. Its moves are a flat
// list, so that a long game does not nest deeply in JSON.
type Tree struct {
	FEN     string          `json:"fen" maxLength:"200" doc:"The starting position"`
	Rules   xiangqi.RuleSet `json:"rules,omitempty"`
	Result  xiangqi.Result  `json:"result,omitempty" enum:"1-0,0-1,1/2-1/2,*"`
	Tags    []TreeTag       `json:"tags,omitempty" maxItems:"1000"`
	Comment string          `json:"comment,omitempty" doc:"Comes before the first move"`
	Nodes   []TreeNode      `json:"nodes,omitempty" doc:"Of the moves after one parent, the first continues its line"`
}

// TreeTag is one fact about the game, under its PGN name.
type TreeTag struct {
	Name  string `json:"name" minLength:"1" maxLength:"200"`
	Value string `json:"value"`
}

// TreeNode is one move of a Tree.
type TreeNode struct {
	Parent  int    `json:"parent" doc:"The number of the move before it. Nodes count from 1, and 0 is the start"`
	Move    string `json:"move" example:"h2e2"`
	Intro   string `json:"intro,omitempty" doc:"A comment before the move"`
	Comment string `json:"comment,omitempty"`
	Glyphs  []int  `json:"glyphs,omitempty" maxItems:"255" doc:"PGN's annotation glyphs, from 0 to 255"`

	Text  string `json:"text,omitempty" readOnly:"true" doc:"The move in the visitor's notation"`
	FEN   string `json:"fen,omitempty" readOnly:"true" doc:"The position after the move"`
	Check bool   `json:"check,omitempty" readOnly:"true"`
}

// TreeOf lists a record's moves, the main line first.
func TreeOf(game *record.Game, rules xiangqi.RuleSet) (*Tree, error) {
	tree := &Tree{FEN: game.Start.FEN(), Rules: rules, Result: game.Result, Comment: game.Root.Comment}
	for _, tag := range game.Tags {
		tree.Tags = append(tree.Tags, TreeTag(tag))
	}
	parents := map[*record.Node]int{}
	for node := range game.Root.All() {
		if node != &game.Root {
			if len(tree.Nodes) == MaxMoves {
				return nil, ErrTooManyMoves
			}
			listed := TreeNode{Parent: parents[node], Move: node.Move.String(), Intro: node.Intro, Comment: node.Comment}
			for _, glyph := range node.Glyphs {
				listed.Glyphs = append(listed.Glyphs, int(glyph))
			}
			tree.Nodes = append(tree.Nodes, listed)
		}
		for _, child := range node.Children {
			parents[child] = len(tree.Nodes)
		}
	}
	return tree, nil
}

// encode returns a tree, or a part of one, as it is stored. json.Marshal would
// spend six bytes on each < > and &.
func encode(value any) string {
	var content strings.Builder
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.Encode(value) // cannot fail for these types
	return strings.TrimSuffix(content.String(), "\n")
}

// Record checks every move and returns the tree as a record.
func (t *Tree) Record() (*record.Game, error) {
	start, err := xiangqi.ParseFEN(t.FEN)
	if err != nil {
		return nil, err
	}
	game := record.New(start)
	game.Result = cmp.Or(t.Result, xiangqi.Ongoing)
	game.Root.Comment = t.Comment
	for _, tag := range t.Tags {
		game.Tags = append(game.Tags, record.Tag(tag))
	}
	// As tags these would contradict the tree's own fields in an export.
	game.Tags = slices.DeleteFunc(game.Tags, func(tag record.Tag) bool {
		return strings.EqualFold(tag.Name, "FEN") || strings.EqualFold(tag.Name, "Result")
	})
	made := []*record.Node{&game.Root}
	err = t.walk(func(listed *TreeNode, move xiangqi.Move, _, _ xiangqi.Position) {
		node := made[listed.Parent].Add(move)
		node.Intro, node.Comment = listed.Intro, listed.Comment
		for _, glyph := range listed.Glyphs {
			if known := record.Glyph(glyph); int(known) == glyph {
				node.Glyphs = append(node.Glyphs, known)
			}
		}
		made = append(made, node)
	})
	return game, err
}

// Describe checks every move, and fills in its text, position and check.
func (t *Tree) Describe(write func(xiangqi.Position, xiangqi.Move) string) error {
	return t.walk(func(node *TreeNode, move xiangqi.Move, before, after xiangqi.Position) {
		node.Text, node.FEN, node.Check = write(before, move), after.FEN(), after.InCheck()
	})
}

// Positions checks every move, and returns the start and the position after each node.
func (t *Tree) Positions() ([]xiangqi.Position, error) {
	start, err := xiangqi.ParseFEN(t.FEN)
	if err != nil {
		return nil, err
	}
	positions := []xiangqi.Position{start}
	err = t.walk(func(_ *TreeNode, _ xiangqi.Move, _, after xiangqi.Position) {
		positions = append(positions, after)
	})
	return positions, err
}

func (t *Tree) walk(visit func(node *TreeNode, move xiangqi.Move, before, after xiangqi.Position)) error {
	if len(t.Nodes) > MaxMoves {
		return ErrTooManyMoves
	}
	start, err := xiangqi.ParseFEN(t.FEN)
	if err != nil {
		return err
	}
	positions := append(make([]xiangqi.Position, 0, len(t.Nodes)+1), start)
	plies := make([]int, len(t.Nodes)+1)
	for i := range t.Nodes {
		node := &t.Nodes[i]
		move, err := xiangqi.ParseMove(node.Move)
		if err != nil || node.Parent < 0 || node.Parent > i {
			return &NodeError{Node: i + 1, Err: ErrBadTree}
		}
		after, err := positions[node.Parent].Play(move)
		if err != nil {
			return &NodeError{Node: i + 1, Err: err}
		}
		if plies[i+1] = plies[node.Parent] + 1; plies[i+1] > MaxPlies {
			return ErrLineTooLong
		}
		visit(node, move, positions[node.Parent], after)
		positions = append(positions, after)
	}
	return nil
}

// NodeError says which of a tree's moves is at fault.
type NodeError struct {
	Node int // from 1
	Err  error
}

func (e *NodeError) Error() string { return fmt.Sprintf("node %d: %v", e.Node, e.Err) }

// Unwrap returns the cause.
func (e *NodeError) Unwrap() error { return e.Err }

// Title names a game by its title, else its players, else its event.
func Title(tags record.Tags) string {
	players := ""
	if red, black := tags.Get("Red"), tags.Get("Black"); red+black != "" {
		players = cmp.Or(red, "?") + " – " + cmp.Or(black, "?")
	}
	const longest = 120
	var title []rune
	for _, r := range cmp.Or(tags.Get("Title"), players, tags.Get("Event")) {
		if r >= ' ' && len(title) < longest {
			title = append(title, r)
		}
	}
	return string(title)
}
