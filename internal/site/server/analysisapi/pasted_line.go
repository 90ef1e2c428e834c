package analysisapi

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A reading is one way to understand pasted text.
type reading struct {
	line     *xiangqi.Game
	warnings []string
	fault    error
	// understood counts the moves, and a position, that came before the fault.
	understood int
}

// readPasted reads text that is either moves from the position on the board or
// a record of its own. If it is neither, the reading that got furthest names the fault.
func (a *area) readPasted(ctx context.Context, start xiangqi.Position, text string) reading {
	best := a.readList(ctx, start, text)
	// Only the readers of records know comments, results and moves without spaces.
	for _, record := range []struct {
		text       string
		needsMoves bool
	}{
		{start.FEN() + "\n" + text, true},
		{text, false},
	} {
		if best.fault == nil {
			break
		}
		other, isGame := readRecord(ctx, record.text, start)
		if !isGame || record.needsMoves && other.line.Ply() == 0 {
			continue
		}
		if other.fault == nil || other.understood > best.understood {
			best = other
		}
	}
	return best
}

// readList reads bare moves, as the visitor's notation would have them.
func (a *area) readList(ctx context.Context, start xiangqi.Position, text string) reading {
	visitor, texts := server.VisitorFrom(ctx), typed.Split(text)
	parse := typed.ParserFor(visitor.Notation, texts...)
	if visitor.Notation == notation.Algebraic {
		parse = typedParser(visitor.Notation)
	}
	line := xiangqi.NewGame(start, xiangqi.Rules{})
	err := extend(line, texts, parse)
	if _, atMove := errors.AsType[*notation.Error](err); atMove {
		problem := a.Explain(ctx, err)
		problem.Detail = visitor.Text.T("arbiter.problem.at-move", "Number", line.Ply()+1, "Cause", problem.Detail)
		err = problem
	}
	return reading{line: line, fault: err, understood: line.Ply()}
}

// readRecord reads the one game that a text should hold.
func readRecord(ctx context.Context, text string, onBoard xiangqi.Position) (read reading, isGame bool) {
	const unusable = http.StatusUnprocessableEntity
	var entries []format.Entry
	for entry, err := range format.Read(strings.NewReader(text), format.ReadOptions{}) {
		if err != nil {
			return reading{}, false
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 {
		return reading{}, false
	}
	game := entries[0].Game
	line, err := game.Replay(xiangqi.Rules{})
	if err != nil {
		return reading{line: xiangqi.NewGame(onBoard, xiangqi.Rules{}), fault: err, understood: 1}, true
	}
	var file AnalysisFile
	for _, warning := range entries[0].Warnings {
		file.warn(server.VisitorFrom(ctx).Text, warning)
	}
	read = reading{line: line, warnings: file.Warnings, understood: line.Ply()}
	ownStart := line.Start() != onBoard && line.Start() != xiangqi.Start()
	if ownStart {
		read.understood++
	}
	switch {
	case len(entries) > 1:
		read.fault = server.Refuse(unusable, "arbiter.problem.several-games")
	case game.Omitted > 0:
		read.fault = server.Refuse(unusable, "analysis.problem.unreadable", "Cause", strings.Join(file.Warnings, " "))
	case line.Ply() > analysis.MaxPlies:
		read.fault = analysis.ErrLineTooLong
	}
	return read, true
}
