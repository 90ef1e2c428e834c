package chuhe_test

import (
	"context"
	"io"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/diagram"
	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

var (
	opening   = xiangqi.Move{From: 25, To: 22}
	offBoard  = xiangqi.Move{From: 90, To: 255}
	oddPieces = xiangqi.Setup{Board: [xiangqi.Squares]xiangqi.Piece{8, 16, 255}}
	oddState  = xiangqi.Setup{Board: xiangqi.Start().Setup().Board, Turn: 7, QuietPlies: -1, MoveNumber: math.MinInt}
)

// oddValues returns zero and out-of-range values of the library's types, with
// a few sound ones that let a call get further.
func oddValues() []any {
	values := []any{
		0, -1, math.MinInt, "", "\xff", "h2e2", []byte(nil), []string(nil), []string{"h2e2", ""},
		xiangqi.Red, xiangqi.Color(2), xiangqi.Color(255), xiangqi.Kind(0), xiangqi.Kind(255),
		xiangqi.NoPiece, xiangqi.Piece(8), xiangqi.Piece(255), xiangqi.Square(0), xiangqi.Square(90), xiangqi.Square(255),
		xiangqi.Move{}, opening, offBoard, xiangqi.Move{From: 1, To: 89}, []xiangqi.Move(nil), []xiangqi.Move{opening, offBoard},
		xiangqi.Position{}, xiangqi.Start(), xiangqi.Setup{}, oddPieces, oddState,
		xiangqi.Rules{}, xiangqi.Rules{Set: xiangqi.Casual, MoveLimit: math.MaxInt}, xiangqi.Rules{Set: "odd", MoveLimit: -1},
		&xiangqi.Game{}, xiangqi.NewGame(xiangqi.Position{}, xiangqi.Rules{}),
		xiangqi.Result("odd"), xiangqi.Verdict{}, xiangqi.Verdict{Reason: xiangqi.PerpetualChase, Offender: 9},
		xiangqi.Placed{}, xiangqi.Defect{}, &xiangqi.SetupError{}, &xiangqi.MoveError{}, &xiangqi.FENError{},

		notation.Style("odd"), notation.Fault(""), &notation.Error{}, &notation.Error{Cause: &xiangqi.MoveError{}},

		&record.Game{}, &record.Game{Start: oddPieces}, &record.Game{Start: oddState}, &record.Game{Result: "odd"},
		record.New(xiangqi.Start(), opening, offBoard), record.New(xiangqi.Position{}, opening),
		&record.Node{}, new(record.Tags), record.Glyph(0), record.Glyph(255),

		format.Format(""), &format.Problem{}, &format.Writer{},
		format.WriteOptions{}, format.WriteOptions{Format: "odd"}, format.WriteOptions{Notation: "odd"}, format.WriteOptions{Encoding: "odd"},

		diagram.Diagram{}, diagram.Diagram{Setup: oddPieces}, diagram.Diagram{Setup: oddState},
		diagram.Diagram{LastMove: offBoard}, diagram.Diagram{Arrows: []diagram.Arrow{{}, {From: 255, Color: "odd"}}},
		diagram.Options{Width: diagram.MinWidth}, diagram.Options{Width: -1}, diagram.Options{Below: 2},
		diagram.Options{Pieces: "odd"}, diagram.Options{Labels: "odd"}, diagram.Options{Delay: -1},

		&engine.Engine{}, engine.Options{Threads: -1, HashMB: -1},
		engine.Score{Centipawns: math.MaxInt}, engine.Score{Centipawns: math.MinInt},
		engine.Limits{}, engine.Limits{Depth: -1}, engine.Limits{Level: math.MaxInt},
		engine.Limits{Depth: 1, Lines: math.MaxInt, Exclude: []xiangqi.Move{offBoard}},
		engine.Limits{Nodes: 1, Depth: math.MaxInt, Mate: math.MaxInt, MoveTime: math.MaxInt64},
		engine.Limits{Depth: 1, Only: []xiangqi.Move{offBoard}},
		engine.Limits{Depth: 1, Clock: engine.Clock{Remaining: 1, Increment: -time.Hour, MovesToGo: -1, Overhead: -time.Hour}},
		engine.Limits{Depth: 1, Clock: engine.Clock{Remaining: math.MaxInt64, Increment: math.MaxInt64, MovesToGo: math.MaxInt}},

		context.Background(), io.Discard, strings.NewReader("odd"),
	}
	for _, style := range notation.Styles() {
		values = append(values, style)
	}
	for _, kind := range format.Writable() {
		values = append(values, firstOfFile{kind})
	}
	return values
}

// firstOfFile writes each game with a new Writer, since XQF takes only one.
type firstOfFile struct{ kind format.Format }

func (f firstOfFile) Write(game *record.Game) error {
	writer, err := format.NewWriter(io.Discard, format.WriteOptions{Format: f.kind})
	if err == nil {
		_, err = writer.Write(game)
	}
	return err
}

func TestOddValuesNeverPanic(t *testing.T) {
	for _, function := range []any{
		xiangqi.NewGame, xiangqi.ParseGame, xiangqi.NewPiece, xiangqi.NewSquare, xiangqi.WinFor, xiangqi.ParseFEN,
		xiangqi.ParseSetup, xiangqi.ParseMove, xiangqi.ParseSquare, xiangqi.ParseRuleSet,
		notation.Parse, notation.ParseLine, notation.ParseStyle, record.New,
		format.NewWriter, format.ParseFormat, format.ParseEncoding,
		diagram.SVG, diagram.PNG, diagram.GIF, diagram.Image, diagram.ParseArrow, engine.New,
	} {
		value := reflect.ValueOf(function)
		callWithAll(t, runtime.FuncForPC(value.Pointer()).Name(), value, nil)
	}
	for i, receiver := range oddValues() {
		kind := reflect.TypeOf(receiver)
		for method := range kind.Methods() {
			if isOurs(kind) {
				// Methods change their receivers, so each gets a new one.
				fresh := reflect.ValueOf(oddValues()[i])
				callWithAll(t, kind.String()+"."+method.Name, method.Func, []reflect.Value{fresh})
			}
		}
	}
}

func isOurs(kind reflect.Type) bool {
	if kind.Kind() == reflect.Pointer {
		kind = kind.Elem()
	}
	return strings.HasPrefix(kind.PkgPath(), module)
}

// callWithAll calls a function with every way to complete its arguments.
func callWithAll(t *testing.T, name string, function reflect.Value, args []reflect.Value) {
	if len(args) == function.Type().NumIn() {
		call(t, name, function, args)
		return
	}
	wanted, found := function.Type().In(len(args)), false
	for _, value := range oddValues() {
		if reflect.TypeOf(value).AssignableTo(wanted) {
			found = true
			callWithAll(t, name, function, append(args, reflect.ValueOf(value)))
		}
	}
	if !found {
		t.Errorf("%s: oddValues has no %v", name, wanted)
	}
}

func call(t *testing.T, name string, function reflect.Value, args []reflect.Value) {
	defer func() {
		if failure := recover(); failure != nil {
			t.Errorf("%s%v panics: %v", name, args, failure)
		}
	}()
	if function.Type().IsVariadic() {
		function.CallSlice(args)
	} else {
		function.Call(args)
	}
}
