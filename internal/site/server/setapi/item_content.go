package setapi

import (
	"cmp"
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/teach"
	"github.com/chuhe-xiangqi/chuhe/internal/text/typed"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// CoachItemContent is an exercise as its author writes it.
type CoachItemContent struct {
	Kind        exercise.Kind `json:"kind" enum:"find,win,hold,read"`
	Title       string        `json:"title,omitempty"`
	Task        string        `json:"task,omitempty" doc:"What to do, or the text to read"`
	Explanation string        `json:"explanation,omitempty" doc:"Told when an attempt is over"`

	FEN     string          `json:"fen,omitempty" maxLength:"200" doc:"The start; the standard one if empty"`
	Rules   gameapi.RuleSet `json:"rules,omitempty"`
	Lead    []string        `json:"lead,omitempty" doc:"Moves that are played before the pupil takes over, or those to read. Any notation is taken, and ICCS is given"`
	Remarks []string        `json:"remarks,omitempty" doc:"For read: a comment on each move of the lead"`
	Lines   [][]string      `json:"lines,omitempty" doc:"For find: the answers, the main one first. Each alternates the pupil's moves with the replies"`
	Moves   int             `json:"moves,omitempty" doc:"For win and hold: the pupil's moves to win in, or to hold for; 40 and 15 if left out"`
}

func viewContent(item teach.Item) CoachItemContent {
	content := CoachItemContent{
		Kind:        item.Kind,
		Title:       item.Title,
		Task:        item.Task,
		Explanation: item.Explanation,
		FEN:         item.Start.FEN(),
		Rules:       gameapi.RuleSet(item.Rules),
		Lead:        server.Names(item.Lead),
		Remarks:     item.Remarks,
		Moves:       item.Moves,
	}
	for _, line := range item.Lines {
		content.Lines = append(content.Lines, server.Names(line))
	}
	return content
}

// item reads the position and the moves. The limits are left to the service.
func (c CoachItemContent) item(ctx context.Context) (item teach.Item, err error) {
	item = teach.Item{
		Kind:        c.Kind,
		Title:       c.Title,
		Task:        c.Task,
		Explanation: c.Explanation,
		Rules:       xiangqi.RuleSet(c.Rules),
		Remarks:     c.Remarks,
		Moves:       c.Moves,
	}
	if item.Start, err = xiangqi.ParseFEN(cmp.Or(c.FEN, xiangqi.StartFEN)); err != nil {
		return item, err
	}
	if len(c.Lead) > teach.MaxLead {
		return item, &teach.Fault{Reason: teach.LongLead, Limit: teach.MaxLead}
	}
	if len(c.Lines) > teach.MaxLines {
		return item, &teach.Fault{Reason: teach.TooManyLines, Limit: teach.MaxLines}
	}
	var takeover xiangqi.Position
	if item.Lead, takeover, err = readMoves(ctx, item.Start, c.Lead); err != nil {
		return item, &teach.Fault{Reason: teach.IllegalLead, Move: len(item.Lead) + 1, Err: err}
	}
	for i, texts := range c.Lines {
		line, err := readLine(ctx, takeover, texts, i+1)
		if err != nil {
			return item, err
		}
		item.Lines = append(item.Lines, line)
	}
	return item, nil
}

// readLine reads the answer that has a number in its item.
func readLine(ctx context.Context, from xiangqi.Position, texts []string, number int) ([]xiangqi.Move, error) {
	if len(texts) > teach.MaxLineLength {
		return nil, &teach.Fault{Reason: teach.LongLine, Limit: teach.MaxLineLength}
	}
	line, _, err := readMoves(ctx, from, texts)
	if err != nil {
		return nil, &teach.Fault{Reason: teach.IllegalLine, Line: number, Move: len(line) + 1, Err: err}
	}
	return line, nil
}

// readMoves returns the moves before any that it cannot play, and where they end.
func readMoves(ctx context.Context, position xiangqi.Position, texts []string) (moves []xiangqi.Move, _ xiangqi.Position, _ error) {
	parse := typed.ParserFor(server.VisitorFrom(ctx).Notation, texts...)
	for _, text := range texts {
		move, err := parse(position, text)
		if err == nil {
			position, err = position.Play(move)
		}
		if err != nil {
			return moves, position, err
		}
		moves = append(moves, move)
	}
	return moves, position, nil
}
