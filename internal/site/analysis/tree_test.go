package analysis

import (
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const branching = `[Red "red-player"]
[Result "1-0"]

{Before play.} 1. h2e2! h9g7 {Usual.} ({Or} 1... h7e7 2. h0g2 (2. b0c2 b9c7) h9g7) (1... b9c7) 2. h0g2 1-0`

func readRecord(t *testing.T, text string) *record.Game {
	t.Helper()
	for entry, err := range format.Read(strings.NewReader(text), format.ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		return entry.Game
	}
	return nil
}

func TestTreeHoldsAWholeRecord(t *testing.T) {
	game := readRecord(t, branching)
	tree, err := TreeOf(game, xiangqi.Casual)
	if err != nil {
		t.Fatal(err)
	}
	var parents []int
	for _, node := range tree.Nodes {
		parents = append(parents, node.Parent)
	}
	if want := []int{0, 1, 2, 1, 4, 5, 4, 7, 1}; !slices.Equal(parents, want) {
		t.Errorf("parents are %v, want %v", parents, want)
	}
	back, err := tree.Record()
	if err != nil || !reflect.DeepEqual(back, game) {
		t.Errorf("the record came back as %+v, %v", back, err)
	}
}

func TestBadTreesAreRefused(t *testing.T) {
	shuffle := []string{"a0a1", "a9a8", "a1a0", "a8a9"}
	var endless []TreeNode
	for ply := range MaxPlies + 1 {
		endless = append(endless, TreeNode{Parent: ply, Move: shuffle[ply%len(shuffle)]})
	}
	for name, test := range map[string]struct {
		nodes []TreeNode
		want  error
	}{
		"its own parent":  {[]TreeNode{{Parent: 1, Move: "h2e2"}}, ErrBadTree},
		"negative parent": {[]TreeNode{{Parent: -1, Move: "h2e2"}}, ErrBadTree},
		"no move":         {[]TreeNode{{Move: "castle"}}, ErrBadTree},
		"endless line":    {endless, ErrLineTooLong},
		"too many moves":  {make([]TreeNode, MaxMoves+1), ErrTooManyMoves},
	} {
		tree := Tree{FEN: xiangqi.StartFEN, Nodes: test.nodes}
		if _, err := tree.Record(); !errors.Is(err, test.want) {
			t.Errorf("%s: got %v, want %v", name, err, test.want)
		}
	}
}

func TestPruneKeepsTheShallowestLines(t *testing.T) {
	game := readRecord(t, branching)
	if removed := Prune(game, 9); removed != 0 {
		t.Errorf("%d moves were removed from a record that fits", removed)
	}
	if removed := Prune(game, 7); removed != 2 {
		t.Errorf("%d moves were removed, want 2", removed)
	}
	var left []string
	for node := range game.Root.Next().All() {
		left = append(left, node.Move.String())
	}
	if got, want := strings.Join(left, " "), "h2e2 h9g7 h0g2 h7e7 h0g2 h9g7 b9c7"; got != want {
		t.Errorf("left %s, want %s", got, want)
	}
}

func TestTitle(t *testing.T) {
	for want, tags := range map[string]record.Tags{
		"Study":          {{Name: "Red", Value: "red-player"}, {Name: "Title", Value: "Stu\x00dy"}},
		"red-player – ?": {{Name: "Red", Value: "red-player"}, {Name: "Event", Value: "Club night"}},
		"Club night":     {{Name: "Event", Value: "Club night"}},
	} {
		if got := Title(tags); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTagsCannotContradictTheTree(t *testing.T) {
	tree := Tree{FEN: xiangqi.StartFEN, Tags: []TreeTag{{"fen", "none"}, {"Result", "0-1"}, {"Event", "Cup"}}}
	game, err := tree.Record()
	if err != nil || len(game.Tags) != 1 || game.Tags.Get("Event") != "Cup" {
		t.Errorf("got %+v, %v", game, err)
	}
}
