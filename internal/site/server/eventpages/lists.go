package eventpages

import (
	"encoding/json"
	"net/url"
	"sync"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/pages"
)

// maxSharedLists bounds the variants of its lists that a feed keeps.
const maxSharedLists = 200

// Item is one row of a list before it is drawn.
type Item struct {
	Key      string
	Template string

	// Dot is what the template sees. The row is drawn again only when the JSON of Dot
	// changes, so it should be a small value that holds all that is shown.
	Dot any
}

// identified is an item with what tells whether it has changed.
type identified struct {
	Item
	identity string
}

// Viewer is one socket's view of an event. A page's function draws lists on it.
type Viewer struct {
	Event    *Edition
	Visitor  *server.Visitor
	InCharge bool
	Query    url.Values // what the page has asked to see
	Now      time.Time

	page  string
	feed  *feed
	own   map[string]*pages.SharedList[identified]
	drawn []drawnList
	err   error
}

type drawnList struct {
	name string
	rows []pages.Row
}

type listKey struct {
	name    string
	variant any
}

// sharedList is one variant of a list that many viewers see.
type sharedList struct {
	mu      sync.Mutex
	version int64 // of the event that the items came from
	filled  bool
	items   *pages.SharedList[identified]
}

// Share draws a list that is the same for all who give the same variant, which is a
// comparable value such as a page's number. Items is called once for each version
// of the event, and each row is drawn once for each language.
func (v *Viewer) Share(name string, variant any, items func() []Item) {
	list := v.feed.list(listKey{name, variant})
	list.mu.Lock()
	defer list.mu.Unlock()
	if !list.filled || list.version < v.Event.Version {
		list.items.Set(v.identify(items()))
		list.version, list.filled = v.Event.Version, v.err == nil
	}
	v.draw(name, list.items)
}

// Own draws a list for this viewer alone. With no items, it empties the list.
func (v *Viewer) Own(name string, items ...Item) {
	if v.own[name] == nil {
		v.own[name] = newItemList()
	}
	v.own[name].Set(v.identify(items))
	v.draw(name, v.own[name])
}

func (f *feed) list(key listKey) *sharedList {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.lists[key] == nil {
		if len(f.lists) >= maxSharedLists {
			clear(f.lists)
		}
		f.lists[key] = &sharedList{items: newItemList()}
	}
	return f.lists[key]
}

func newItemList() *pages.SharedList[identified] {
	return &pages.SharedList[identified]{Identify: func(item identified) any { return item.identity }}
}

func (v *Viewer) identify(items []Item) []identified {
	all := make([]identified, len(items))
	for i, item := range items {
		identity, err := json.Marshal(item)
		if err != nil {
			v.err = err
		}
		all[i] = identified{item, string(identity)}
	}
	return all
}

func (v *Viewer) draw(name string, list *pages.SharedList[identified]) {
	language := v.Visitor.Text
	_, rows, err := list.Draw(pages.Audience{Language: language.Tag}, func(item identified) (pages.Row, error) {
		return pages.Fragment{Page: v.page, Template: item.Template}.Row(language, item.Key, item.Dot)
	})
	if err != nil {
		v.err = err
	}
	v.drawn = append(v.drawn, drawnList{name, rows})
}
