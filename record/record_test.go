package record_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func line(text string) []xiangqi.Move {
	var moves []xiangqi.Move
	for word := range strings.FieldsSeq(text) {
		move, _ := xiangqi.ParseMove(word)
		moves = append(moves, move)
	}
	return moves
}

func TestAddingAVariationLeavesTheLineAlone(t *testing.T) {
	game := record.New(xiangqi.Start(), line("h2e2 h9g7 h0g2")...)
	game.Root.Add(line("c3c4")[0])
	game.Root.Next().AddLine(line("h7e7 b0c2"))
	var order []xiangqi.Move
	for node := range game.Root.All() {
		order = append(order, node.Move)
	}
	if got := fmt.Sprint(order[1:]); got != "[h2e2 h9g7 h0g2 h7e7 b0c2 c3c4]" {
		t.Errorf("the tree is %s", got)
	}
}

func TestReplayGoesOnPastARepetition(t *testing.T) {
	moves := line(strings.Repeat("h0g2 h9g7 g2h0 g7h9 ", 5) + "h2e2")
	game, err := record.New(xiangqi.Start(), moves...).Replay(xiangqi.Rules{})
	if err != nil || game.Ply() != len(moves) {
		t.Fatalf("replay failed: %v", err)
	}
	_, err = record.New(xiangqi.Start(), line("h2e2 h2e2")...).Replay(xiangqi.Rules{})
	if err == nil || !strings.HasPrefix(err.Error(), "ply 2:") {
		t.Errorf("an illegal move gives %v", err)
	}
}

func TestSetReplacesAndRemoves(t *testing.T) {
	tags := record.Tags{{"Red", "one"}, {"Site", "here"}}
	tags.Set("red", "two")
	tags.Set("Site", "")
	tags.Set("Round", "")
	tags.Set("Date", "1982")
	if got := fmt.Sprint(tags); got != "[{Red two} {Date 1982}]" {
		t.Errorf("the tags are %s", got)
	}
}
