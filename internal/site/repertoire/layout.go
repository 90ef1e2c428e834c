package repertoire

import (
	"sync"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// maxKeptMoves bounds the memory of the layouts that are kept.
const maxKeptMoves = 5 * MaxMoves

// layout is a repertoire with all that is read off it. Requests share one, so it never changes.
type layout struct {
	*Repertoire
	Root  *Node
	Lines []*Node // the last move of each

	// The questions are the nodes after which the owner has a move, line by line. Each is
	// an item of its own, so that moves which many lines share are asked once, and a slip
	// late in a line does not bring back its well-known start.
	items     []string
	questions map[string]*Node
}

func layOut(r *Repertoire, root *Node) *layout {
	laid := &layout{Repertoire: r, Root: root, Lines: root.Ends(), questions: map[string]*Node{}}
	for node := range root.All() {
		if node.turn == r.Side && len(node.Children) > 0 {
			item := node.Item()
			laid.items = append(laid.items, item)
			laid.questions[item] = node
		}
	}
	return laid
}

// layouts saves a drill from laying its repertoire out again for every request. It finds
// them by their stored form, so none is ever out of date, whichever node made a change.
type layouts struct {
	mu    sync.Mutex
	kept  map[storedForm]*layout
	moves int
}

type storedForm struct {
	side    xiangqi.Color
	content string
}

func (l *layouts) of(side xiangqi.Color, content []byte) (*layout, error) {
	form := storedForm{side, string(content)}
	l.mu.Lock()
	laid := l.kept[form]
	l.mu.Unlock()
	if laid != nil {
		return laid, nil
	}
	own, err := decode(side, content)
	if err != nil {
		return nil, err
	}
	laid = layOut(own, own.Tree())
	l.keep(form, laid)
	return laid, nil
}

// keep forgets all the others when there is no room. Those in use are soon made again.
func (l *layouts) keep(form storedForm, laid *layout) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.kept == nil || l.moves+laid.Size() > maxKeptMoves {
		l.kept, l.moves = map[storedForm]*layout{}, 0
	}
	l.kept[form] = laid
	l.moves += laid.Size()
}
