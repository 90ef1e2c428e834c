package teach

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/exercise"
	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// RecordOptions says how a record is taken. The zero value gives nothing away.
type RecordOptions struct {
	// CommentIsTask shows pupils the comment before a problem's first move, as far as it
	// names no move. Such a comment often tells the idea, so it is otherwise held back.
	CommentIsTask bool
}

// IsHeading reports whether a record only names a chapter, as those with an empty board do in a library.
func IsHeading(written *record.Game) bool { return written.Start.Board == xiangqi.Setup{}.Board }

// FromRecord makes an item of a record, whose moves must be legal. It fails only for an
// impossible position. The item may be over the site's limits, and one to find has no
// lines if the record has no answer: see [FromFile] for items that can be stored.
func FromRecord(written *record.Game, options RecordOptions) (Item, error) {
	start, err := written.Start.Position()
	if err != nil {
		return Item{}, err
	}
	item := Item{Title: analysis.Title(written.Tags), Start: start, Rules: game.RecordedRules(written)}
	switch {
	case isOpeningPosition(start), len(start.LegalMoves()) == 0:
		item.takeGame(&written.Root)
	case written.Root.Next() == nil:
		item.takePosition(written.Root.Comment, written.Result)
	default:
		item.takeProblem(written, options)
	}
	if item.Kind != exercise.Read {
		var withheld string
		item.Title, withheld = cutAtAnswer(item.Title, item.Diagram())
		item.Explanation = paragraphs(withheld, item.Explanation)
	}
	return item, nil
}

func isOpeningPosition(position xiangqi.Position) bool {
	return position.Setup().Board == xiangqi.Start().Setup().Board
}

// takeGame makes an item to read of a main line and its comments.
func (item *Item) takeGame(root *record.Node) {
	item.Kind, item.Task = exercise.Read, root.Comment
	remarked := 0
	for node := root.Next(); node != nil; node = node.Next() {
		item.Lead = append(item.Lead, node.Move)
		item.Remarks = append(item.Remarks, paragraphs(node.Intro, node.Comment))
		if node.Intro+node.Comment != "" {
			remarked = len(item.Remarks)
		}
	}
	item.Remarks = item.Remarks[:remarked]
}

// takePosition makes an item of a position with no moves, whose result may set a goal.
func (item *Item) takePosition(caption string, result xiangqi.Result) {
	switch result {
	case xiangqi.Draw:
		item.Kind = exercise.Hold
	case xiangqi.WinFor(item.Start.Turn()):
		item.Kind = exercise.Win
	default:
		item.Kind = exercise.Find
	}
	item.Task, item.Explanation = cutAtAnswer(caption, item.Start)
}

// takeProblem makes an item to find of the moves from a set-up position.
func (item *Item) takeProblem(written *record.Game, options RecordOptions) {
	root := &written.Root
	from, position := root, item.Start
	if firstMoveLoses(written, position) {
		if from = root.Next(); rightMove(from) == nil {
			item.takeGame(root)
			return
		}
		item.Lead = []xiangqi.Move{from.Move}
		position = after(position, from.Move)
	}
	item.Kind = exercise.Find
	item.Lines = answersFrom(from, position)

	withheld := root.Comment
	if options.CommentIsTask || isQuestion(root.Comment) {
		item.Task, withheld = cutAtAnswer(root.Comment, position)
	}
	if from != root {
		withheld = paragraphs(withheld, from.Intro, from.Comment)
	}
	item.Explanation = paragraphs(withheld, commentsOn(from, item.Lines[0], position.Turn()))
}

// firstMoveLoses reports whether a problem begins with the move that the pupil has to punish.
// The board's verdict comes before the recorded result.
func firstMoveLoses(written *record.Game, start xiangqi.Position) bool {
	first := rightMove(&written.Root)
	if first == nil {
		return true
	}
	result := winnerAfter(start, first)
	if result == xiangqi.Ongoing && first == written.Root.Next() && first.Next() != nil {
		result = written.Result
	}
	return result == xiangqi.WinFor(start.Turn().Other())
}

// paragraphs joins the texts that are not empty, each on a line of its own.
func paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n")
}
