package xiangqi_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestRefusalsNameTheirCauseAndPoints(t *testing.T) {
	const start = xiangqi.StartFEN
	for _, c := range []struct {
		fen, move string
		cause     xiangqi.Refusal
		squares   string
	}{
		{start, "e4e5", xiangqi.RefusedNoPiece, "[]"},
		{start, "e6e5", xiangqi.RefusedWrongTurn, "[]"},
		{start, "a0b0", xiangqi.RefusedOwnPiece, "[b0]"},
		{start, "a0a0", xiangqi.RefusedWrongShape, "[]"},
		{start, "b0b1", xiangqi.RefusedWrongShape, "[]"},
		{start, "d0c1", xiangqi.RefusedOutsidePalace, "[]"},
		{start, "a3a2", xiangqi.RefusedSoldierBackward, "[]"},
		{start, "a3b3", xiangqi.RefusedSoldierSideways, "[]"},
		{start, "b0d1", xiangqi.RefusedHorseLeg, "[c0]"},
		{start, "a0a7", xiangqi.RefusedBlocked, "[a3 a6]"},
		{start, "b2b7", xiangqi.RefusedNoScreen, "[b3 b4 b5 b6]"},
		{start, "b2b8", xiangqi.RefusedCannonJump, "[b7]"},
		{start + " moves b2a2 a9a8", "a2a8", xiangqi.RefusedManyScreens, "[a3 a6]"},
		{start + " moves b2b1 a9a8", "c0a2", xiangqi.RefusedElephantEye, "[b1]"},
		{"4k4/9/9/9/9/2B6/P8/9/9/3K5 w", "c4e6", xiangqi.RefusedAcrossRiver, "[]"},
		{"4k4/9/9/9/9/9/P8/9/9/3K5 w", "d0e0", xiangqi.RefusedFacingGenerals, "[e0 e9]"},
		{"4k4/9/9/9/9/9/P8/9/4A4/4K4 w", "e1d2", xiangqi.RefusedFacingGenerals, "[e0 e9]"},
		{"4k4/9/9/3r5/9/9/9/3N5/9/3K5 w", "d2c4", xiangqi.RefusedExposesGeneral, "[d6]"},
		{"4k4/9/9/3r5/3P5/9/9/9/9/3K5 w", "d5c5", xiangqi.RefusedExposesGeneral, "[d6]"},
		{"4k4/9/9/3c5/9/9/9/R8/9/3K5 w", "a2d2", xiangqi.RefusedExposesGeneral, "[d6]"},
		{"4k4/9/9/3r5/9/9/P8/9/9/3K5 w", "a3a4", xiangqi.RefusedStillInCheck, "[d6]"},
	} {
		_, err := mustPosition(t, c.fen).Play(mustMoves(t, c.move)[0])
		refusal, refused := errors.AsType[*xiangqi.MoveError](err)
		if !refused || refusal.Cause != c.cause || fmt.Sprint(refusal.Squares) != c.squares {
			t.Errorf("%s in %s: %#v, want %s at %s", c.move, c.fen, err, c.cause, c.squares)
		} else if text := err.Error(); strings.Contains(text, "{") || strings.HasSuffix(text, ": ") {
			t.Errorf("%s reads %q", c.cause, text)
		}
	}
}

func TestCannonJumpsToCapture(t *testing.T) {
	after := mustPosition(t, xiangqi.StartFEN+" moves b2b9")
	if piece := after.At(xiangqi.NewSquare(1, 9)); piece != xiangqi.NewPiece(xiangqi.Red, xiangqi.Cannon) {
		t.Errorf("b9 holds a %v", piece)
	}
}

func TestValuesOffTheBoardAreRefused(t *testing.T) {
	for _, position := range []xiangqi.Position{xiangqi.Start(), {}} {
		move := xiangqi.Move{From: 200, To: xiangqi.NewSquare(9, 0)}
		game := xiangqi.NewGame(position, xiangqi.Rules{Set: "unknown"})
		if _, err := position.Play(move); err == nil || position.IsLegal(move) || game.Play(move) == nil || game.Replay(move) == nil {
			t.Errorf("%v was accepted in %v", move, position)
		}
	}
}
