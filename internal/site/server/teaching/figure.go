package teaching

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/artwork"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// figure is an example laid out for the template. Every state that it can show
// is in the page, so it reads without a script, which only switches between them.
type figure struct {
	Name    string
	ViewBox string
	Frames  []frame // the start, then one for each move of a replay
	Sights  []sight
	Reach   []spot
	Verdict string
	// Rulings take the place of Verdict where the rulebooks differ.
	Rulings []ruling
}

type ruling struct {
	Rules xiangqi.RuleSet
	Text  string
}

// spot is a square and its place in the drawing.
type spot struct {
	Square xiangqi.Square
	artwork.Point
	Occupied bool // marks make way for a piece
}

func spotOf(position xiangqi.Position, square xiangqi.Square) spot {
	return spot{square, centre(square), position.At(square) != xiangqi.NoPiece}
}

func centre(square xiangqi.Square) artwork.Point { return artwork.Centre(square, xiangqi.Red) }

type frame struct {
	Move   string // the one that led here
	Pieces []placedPiece
	Arrows []arrow
	// Class and Threat give the Chinese rules' view of the move in a disputed replay.
	Class  xiangqi.MoveClass
	Threat *arrow
}

type placedPiece struct {
	spot
	Art     string // its name in the sprite, without the set
	Label   string
	InCheck bool
}

// arrow is drawn pointing right from the origin, then turned and moved.
type arrow struct {
	From      artwork.Point
	Degrees   int
	Neck, Tip int
}

// sight shows the moves of the piece on its spot.
type sight struct {
	spot
	Shown                               bool
	Moves, Captures, Refused, Obstacles []spot
	Text                                string
}

// illustrator lays figures out for one reader.
type illustrator struct {
	text  *i18n.Language
	style notation.Style
}

func (il illustrator) figure(name string, example learn.Example) figure {
	result := figure{Name: name, ViewBox: viewBox(example)}
	game := xiangqi.NewGame(example.Position, xiangqi.Rules{})
	// On paper the first frame stands for the whole replay, so it shows how each side begins.
	result.Frames = []frame{il.frame(example, example.Position, example.Replay[:min(2, len(example.Replay))]...)}
	for _, move := range example.Replay {
		text := il.style.Format(game.Position(), move)
		if err := game.Play(move); err != nil {
			panic(fmt.Sprintf("teaching: example %s: %v", name, err))
		}
		next := il.frame(example, game.Position(), move)
		next.Move = text
		result.Frames = append(result.Frames, next)
	}
	// Many examples have too few pieces for a game, which is beside their point.
	if verdict := game.Verdict(); verdict.Result != xiangqi.Ongoing && verdict.Reason != xiangqi.DeadPosition {
		result.Verdict = il.text.Verdict(verdict)
	}
	if example.Disputed {
		il.addChineseView(&result)
	}
	if len(example.Replay) == 0 {
		for _, piece := range result.Frames[0].Pieces {
			result.Sights = append(result.Sights, il.sight(example, piece.Square))
		}
	}
	if example.ShowReach {
		for _, square := range learn.Reach(example.Position, example.Focus[0]) {
			result.Reach = append(result.Reach, spotOf(example.Position, square))
		}
	}
	return result
}

// addChineseView labels the moves of a replay, and sets a second verdict beside the usual one.
func (il illustrator) addChineseView(drawn *figure) {
	verdict := learn.ChineseVerdicts()[drawn.Name]
	for _, move := range verdict.Cycle {
		drawn.Frames[move.Ply].Class = move.Class
		if len(move.Proof) > 0 {
			drawn.Frames[move.Ply].Threat = new(arrowOf(move.Proof[0]))
		}
	}
	drawn.Rulings = []ruling{{xiangqi.WXF, drawn.Verdict}, {xiangqi.CXA, il.text.Verdict(verdict)}}
	drawn.Verdict = ""
}

// viewBox cuts the board between two ranks, and keeps its frame at either end.
func viewBox(example learn.Example) string {
	const margin = 58
	top := centre(xiangqi.NewSquare(0, example.HighRank)).Y - margin
	bottom := centre(xiangqi.NewSquare(0, example.LowRank)).Y + margin
	if example.HighRank == xiangqi.Ranks-1 {
		top = artwork.Top
	}
	if example.LowRank == 0 {
		bottom = artwork.Top + artwork.Height
	}
	return fmt.Sprintf("%d %g %d %g", artwork.Left, top, artwork.Width, bottom-top)
}

func (il illustrator) frame(example learn.Example, position xiangqi.Position, moves ...xiangqi.Move) frame {
	var result frame
	checked := xiangqi.NewPiece(position.Turn(), xiangqi.General)
	for square := range xiangqi.Square(xiangqi.Squares) {
		piece := position.At(square)
		if piece == xiangqi.NoPiece || square.Rank() < example.LowRank || square.Rank() > example.HighRank {
			continue
		}
		result.Pieces = append(result.Pieces, placedPiece{
			spot:    spotOf(position, square),
			Art:     pieceArt(piece),
			Label:   il.text.Placed(xiangqi.Placed{Piece: piece, Square: square}),
			InCheck: piece == checked && position.InCheck(),
		})
	}
	for _, move := range moves {
		result.Arrows = append(result.Arrows, arrowOf(move))
	}
	return result
}

func pieceArt(piece xiangqi.Piece) string {
	return fmt.Sprintf("%s-%s", piece.Color(), piece.Kind())
}

func arrowOf(move xiangqi.Move) arrow {
	const gap, head = 4, 34
	from := centre(move.From)
	span := centre(move.To).Sub(from)
	tip := int(span.Length()) - gap
	degrees := math.Round(math.Atan2(span.Y, span.X) * 180 / math.Pi)
	return arrow{From: from, Degrees: int(degrees), Neck: tip - head, Tip: tip}
}

func (il illustrator) sight(example learn.Example, from xiangqi.Square) sight {
	position := example.Position
	seen := learn.Look(position, from)
	result := sight{spot: spotOf(position, from), Shown: slices.Contains(example.Focus, from)}
	for _, to := range seen.Destinations {
		if position.At(to) == xiangqi.NoPiece {
			result.Moves = append(result.Moves, spotOf(position, to))
		} else {
			result.Captures = append(result.Captures, spotOf(position, to))
		}
	}

	name := capitalize(il.text.Piece(position.At(from)))
	sentences := []string{il.text.T("guide.figure.moves", "Piece", name, "Count", len(seen.Destinations))}
	for _, refusal := range seen.Refusals {
		result.Refused = append(result.Refused, spotOf(position, refusal.Move.To))
		for _, square := range refusal.Squares {
			cause := spotOf(position, square)
			if cause.Occupied && square != from && !slices.Contains(result.Obstacles, cause) {
				result.Obstacles = append(result.Obstacles, cause)
			}
		}
		if why := il.text.MoveError(refusal); !slices.Contains(sentences, why) {
			sentences = append(sentences, why)
		}
	}
	result.Text = strings.Join(sentences, " ")
	return result
}

// capitalize makes a name from the catalogue fit to start a sentence.
func capitalize(text string) string {
	for _, first := range text {
		return strings.ToUpper(string(first)) + text[len(string(first)):]
	}
	return text
}
