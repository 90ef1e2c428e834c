package dhtmlxq

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// displayFields set up the viewer and say nothing of the game.
var displayFields = []string{"ver", "init", "length", "firstnum", "generator", "adddate", "editdate", "sortid", "viewurl", "hidden"}

// A game collects fields, which may come in any order.
type game struct {
	*draft.Draft
	exists, wrapped bool
	size, count     int
	seen            map[string]bool
	lines           map[int]*line // by number; 0 is the main line
	comments        []comment
}

type line struct {
	number, parent int
	firstPly       int // counted from 1 at the start of the game
	moves          []xiangqi.Move
	source         int

	anchor *record.Node // what it follows
	nodes  []*record.Node
}

type comment struct {
	line, ply int
	text      string
	source    int
}

func newGame() *game {
	return &game{Draft: draft.New(), seen: map[string]bool{}, lines: map[int]*line{0: {firstPly: 1}}}
}

// has reports whether a field that a game has once was already given.
func (g *game) has(name string) bool { return g.seen[name] }

func (g *game) addField(name, value string, source int) {
	g.exists = g.exists || name == "binit" || name == "movelist" || value != "" && !slices.Contains(displayFields, name)
	if value == "" || slices.Contains(displayFields, name) {
		return
	}
	if name == "movelist" || name == "binit" || name == "title" {
		g.seen[name] = true
	}
	if g.Refusal != nil {
		return
	}

	value = plainText(value)
	branch, note := numbersAfter("move_", name), numbersAfter("comment", name)
	switch {
	case name == "binit":
		g.place(compact(value), source)
	case name == "movelist":
		g.lines[0].moves = g.readMoves(compact(value), source)
	case len(branch) == 3:
		g.addLine(&line{parent: branch[0], firstPly: branch[1], number: branch[2], source: source}, value)
	case len(note) == 1:
		g.comments = append(g.comments, comment{0, note[0], value, source})
	case len(note) == 2:
		g.comments = append(g.comments, comment{note[0], note[1], value, source})
	case name == "type":
		g.SetTag(source, "RecordType", value)
	default:
		g.SetTag(source, name, value)
	}
}

// numbersAfter reads a name such as move_0_5_1.
func numbersAfter(prefix, name string) []int {
	rest, ok := strings.CutPrefix(name, prefix)
	if !ok {
		return nil
	}
	var numbers []int
	for _, part := range strings.SplitN(rest, "_", 4) {
		number, err := strconv.ParseUint(part, 10, 30)
		if err != nil {
			return nil
		}
		numbers = append(numbers, int(number))
	}
	return numbers
}

// compact removes the spaces and line breaks that forums put into long runs of digits.
func compact(digits string) string {
	return strings.Map(func(r rune) rune {
		if halfwidth.IsSpace(r) {
			return -1
		}
		return halfwidth.Rune(r)
	}, digits)
}

func (g *game) place(digits string, source int) {
	var slots draft.Slots
	if len(digits) != 2*len(slots) || strings.Trim(digits, "0123456789") != "" {
		g.Refuse(source, fault.BadStart.Errorf("starting position: binit must be %d digits", 2*len(slots)))
		return
	}
	for i := range slots {
		slots[i] = draft.SquareInDigits(digits[2*i:])
	}
	g.Place(slots)
}

func (g *game) readMoves(digits string, source int) []xiangqi.Move {
	if g.count += len(digits) / 4; g.count > draft.MaxMoves {
		g.Refuse(source, draft.ErrTooManyMoves)
		return nil
	}
	moves := make([]xiangqi.Move, 0, len(digits)/4)
	for ; len(digits) >= 4; digits = digits[4:] {
		moves = append(moves, xiangqi.Move{From: draft.SquareInDigits(digits), To: draft.SquareInDigits(digits[2:])})
	}
	if digits != "" {
		g.Warnf(source, fault.CutShort, "the moves end with %q, which is less than a move", digits)
	}
	return moves
}

func (g *game) addLine(l *line, digits string) {
	l.moves = g.readMoves(compact(digits), l.source)
	if g.lines[l.number] != nil {
		g.omit(l, "has the number of another line")
		return
	}
	g.lines[l.number] = l
}

func (g *game) omit(l *line, why string) {
	g.Warn(draft.Problem{Line: l.source, Omitted: len(l.moves), Err: fault.LooseVariation.Errorf("variation %d %s", l.number, why)})
}

func (g *game) finish() {
	if g.Refusal != nil {
		return
	}
	for _, side := range []string{"Red", "Black"} {
		if g.Game.Tags.Get(side) == "" {
			g.Game.Tags.Set(side, g.Game.Tags.Get(side+"Name"))
		}
	}
	g.attachLines()
	for _, c := range g.comments {
		if node := g.nodeAt(c.line, c.ply); node != nil {
			node.Comment = draft.Comment(c.text)
		} else {
			g.Warnf(c.source, fault.LooseComment, "the comment %q is on a move that the game lacks, and is left out", draft.Excerpt(c.text))
		}
	}
	g.Verify()
}

// attachLines hangs each line on its parent, parents first.
func (g *game) attachLines() {
	all := slices.SortedFunc(maps.Values(g.lines), func(a, b *line) int { return cmp.Compare(a.number, b.number) })
	children := map[int][]*line{}
	for _, l := range all[1:] {
		children[l.parent] = append(children[l.parent], l)
	}

	all[0].attach(&g.Game.Root)
	for queue := children[0]; len(queue) > 0; queue = queue[1:] {
		l := queue[0]
		if anchor := g.nodeAt(l.parent, l.firstPly-1); anchor != nil {
			l.attach(anchor)
			queue = append(queue, children[l.number]...)
		}
	}
	for _, l := range all {
		if l.anchor == nil {
			g.omit(l, "branches from a move that the game lacks")
		}
	}
}

func (l *line) attach(anchor *record.Node) {
	l.anchor = anchor
	for _, move := range l.moves {
		anchor = anchor.Add(move)
		l.nodes = append(l.nodes, anchor)
	}
}

// nodeAt returns the node after so many plies of the game along a line, or nil.
func (g *game) nodeAt(number, ply int) *record.Node {
	for range draft.MaxNesting {
		l := g.lines[number]
		switch {
		case l == nil || l.anchor == nil || ply < 0 || ply-l.firstPly >= len(l.nodes):
			return nil
		case ply >= l.firstPly:
			return l.nodes[ply-l.firstPly]
		case ply == l.firstPly-1:
			return l.anchor
		}
		number = l.parent
	}
	return nil
}
