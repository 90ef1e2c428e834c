package draft

import (
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// OffBoard stands for a point that a file names but the board lacks.
const OffBoard = xiangqi.Square(0xFF)

// Square returns a point, or OffBoard.
func Square(file, rank int) xiangqi.Square {
	if file < 0 || file >= xiangqi.Files || rank < 0 || rank >= xiangqi.Ranks {
		return OffBoard
	}
	return xiangqi.NewSquare(file, rank)
}

// SquareFromTop is Square for formats that count rows from Black's side.
func SquareFromTop(file, row int) xiangqi.Square {
	return Square(file, xiangqi.Ranks-1-row)
}

// SquareInDigits reads the two digits, file then row, that start text.
func SquareInDigits(text string) xiangqi.Square {
	return SquareFromTop(int(text[0])-'0', int(text[1])-'0')
}

// A Preorder builds a tree from moves in the order of XQF and CCBridge files:
// a move, then everything after it, then its next alternative.
type Preorder struct {
	draft   *Draft
	parent  *record.Node   // of the next move; nil once the tree is whole
	waiting []*record.Node // parents that were promised another child
	count   int
}

// Preorder starts the tree from the root's record.
func (d *Draft) Preorder(comment string, hasChild bool) *Preorder {
	d.Game.Root.Comment = Comment(comment)
	tree := &Preorder{draft: d}
	if hasChild {
		tree.parent = &d.Game.Root
	}
	return tree
}

// Open reports whether the moves so far promise another.
func (p *Preorder) Open() bool {
	return p.parent != nil && p.draft.Refusal == nil
}

// Add takes the next move of an open tree.
func (p *Preorder) Add(move xiangqi.Move, comment string, hasChild, hasSibling bool) {
	if p.count++; p.count > MaxMoves {
		p.draft.Refuse(0, ErrTooManyMoves)
		return
	}
	node := p.parent.Add(move)
	node.Comment = Comment(comment)
	if hasSibling {
		p.waiting = append(p.waiting, p.parent)
	}
	switch last := len(p.waiting) - 1; {
	case hasChild:
		p.parent = node
	case last >= 0:
		p.parent, p.waiting = p.waiting[last], p.waiting[:last]
	default:
		p.parent = nil
	}
}

// Verify finishes a draft whose tree was built from unchecked coordinates. It
// takes the side to move from the first move, because files often misstate
// it, and cuts every line at its first illegal move.
func (d *Draft) Verify() {
	if d.Refusal != nil {
		return
	}
	setup, first := &d.Game.Start, d.Game.Root.Next()
	if first != nil && first.Move.From != OffBoard && setup.Board[first.Move.From] != xiangqi.NoPiece {
		setup.Turn = setup.Board[first.Move.From].Color()
	} else if _, err := setup.Position(); err != nil {
		other := *setup
		other.Turn = setup.Turn.Other()
		if _, err := other.Position(); err == nil {
			*setup = other
		}
	}
	d.Prune()
}

// Prune cuts every line at its first illegal move.
func (d *Draft) Prune() {
	if start, ok := d.Start(d.Game.Root.Next() != nil); ok {
		d.prune(&d.Game.Root, start, 0, 0)
	}
}

func (d *Draft) prune(node *record.Node, pos xiangqi.Position, ply, nesting int) {
	if nesting > MaxNesting {
		d.Refuse(0, ErrTooDeep)
		return
	}
	for ; len(node.Children) > 0; ply++ {
		continuation := node.Next()
		node.Children = slices.DeleteFunc(node.Children, func(child *record.Node) bool {
			err := checkMove(&pos, child.Move)
			if err == nil {
				return false
			}
			problem := d.AtPly(ply, err)
			problem.Variation = nesting > 0 || child != continuation
			for range child.All() {
				problem.Omitted++
			}
			d.Warn(problem)
			return true
		})
		if len(node.Children) == 0 {
			node.Children = nil
			return
		}
		if nesting == 0 && node.Next() != continuation {
			d.Warn(d.AtPly(ply, ErrPromoted))
		}
		for _, child := range node.Children[1:] {
			next, _ := pos.Play(child.Move)
			d.prune(child, next, ply+1, nesting+1)
		}
		node = node.Next()
		pos, _ = pos.Play(node.Move)
	}
}

// ErrPromoted says that the main line is no longer the one in the file.
var ErrPromoted = fault.Promoted.Errorf("a variation now continues the main line")

func checkMove(pos *xiangqi.Position, move xiangqi.Move) error {
	if move.From == OffBoard || move.To == OffBoard {
		return fault.OffBoard.Errorf("%w: it names a point that is not on the board", notation.Malformed)
	}
	if pos.IsLegal(move) {
		return nil
	}
	_, err := pos.Play(move)
	cause, _ := errors.AsType[*xiangqi.MoveError](err)
	return &notation.Error{Text: move.String(), Fault: notation.Illegal, Cause: cause}
}
