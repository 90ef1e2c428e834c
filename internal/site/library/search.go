package library

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Source says where games came from. The zero value is anywhere.
type Source string

// The sources.
const (
	Imported Source = "imported"
	Site     Source = "site"
)

func (s Source) holds(f *facts) bool { return !f.hidden() && (s == "" || f.site == (s == Site)) }

// Query chooses games. A field that is zero asks for nothing.
type Query struct {
	// Each word of a text must be found within the name or the event.
	Player, Opponent, Event string
	// Person, if not nil, is one player exactly, where Player may match many.
	Person *Player
	// Side, if not nil, is the colour that Player or Person had.
	Side *xiangqi.Color
	// From and To are inclusive, and leave out games that have no date.
	From, To Date
	Result   xiangqi.Result
	// ECCO is a code, its beginning, a range of codes, or words of an opening's name in
	// any language. Anything else is an *OpeningError.
	ECCO     string
	Position *xiangqi.Position
	Source   Source

	// Before is the Next of the previous page.
	Before int64
	Limit  int
}

// Page is some of the games that a query finds, newest first.
type Page struct {
	Games  []Game
	Totals Counts // of all pages
	Next   int64  // 0 on the last page
}

// Counts tallies games by result. Games also counts those that have none.
type Counts struct {
	Games int `json:"games" doc:"Includes games whose result is not known"`
	Red   int `json:"red"`
	Black int `json:"black"`
	Draw  int `json:"draw"`
}

type tally [drawn + 1]int

func (t tally) counts() Counts {
	return Counts{Games: t[unfinished] + t[redWon] + t[blackWon] + t[drawn], Red: t[redWon], Black: t[blackWon], Draw: t[drawn]}
}

// Search returns one page of games.
func (l *Library) Search(ctx context.Context, query Query) (Page, error) {
	if err := l.Refresh(ctx); err != nil {
		return Page{}, err
	}
	filter, err := l.newMatcher(ctx, query)
	if err != nil {
		return Page{}, err
	}
	best := newest{limit: query.Limit + 1, before: query.Before}
	var totals tally
	l.scan(filter, func(game *facts) {
		totals[game.outcome]++
		best.offer(game.order())
	})
	page := Page{Totals: totals.counts()}
	if len(best.orders) > query.Limit && query.Limit > 0 {
		page.Next = best.orders[query.Limit-1]
	}
	page.Games, err = l.Games(ctx, best.ids(query.Limit))
	return page, err
}

// scan calls found for each game that passes, while it holds the index's lock.
func (l *Library) scan(filter *matcher, found func(*facts)) {
	l.mu.RLock()
	defer l.mu.RUnlock()
	consider := func(slot int) {
		if facts := &l.index.facts[slot]; filter.passesFacts(facts) && filter.passesTexts(facts, &l.index.texts[slot]) {
			found(facts)
		}
	}
	if filter.Position == nil {
		// Backwards, because later games tend to be newer and so displace fewer.
		for slot := range slices.Backward(l.index.facts) {
			consider(slot)
		}
		return
	}
	for visit, first := range l.index.positions.visits(*filter.Position) {
		if first {
			consider(visit.slot())
		}
	}
}

// newest keeps the highest orders that it is offered, highest first.
type newest struct {
	limit  int
	before int64
	orders []int64
}

func (n *newest) offer(order int64) {
	full := len(n.orders) == n.limit
	if n.before != 0 && order >= n.before || full && order < n.orders[n.limit-1] {
		return
	}
	if full {
		n.orders = n.orders[:n.limit-1]
	}
	place := 0
	for place < len(n.orders) && n.orders[place] > order {
		place++
	}
	n.orders = slices.Insert(n.orders, place, order)
}

func (n *newest) ids(limit int) (ids []int64) {
	for _, order := range n.orders[:min(limit, len(n.orders))] {
		ids = append(ids, order&math.MaxUint32)
	}
	return ids
}

// A matcher is a query made ready to test many games.
type matcher struct {
	Query
	openings                *openings
	outcome                 outcome
	player, opponent, event phrase
}

func (l *Library) newMatcher(ctx context.Context, query Query) (*matcher, error) {
	f := &matcher{Query: query, outcome: outcomes[query.Result],
		player: newPhrase(query.Player), opponent: newPhrase(query.Opponent), event: newPhrase(query.Event)}
	var err error
	if f.openings, err = findOpenings(query.ECCO); err != nil {
		return nil, err
	}
	if f.openings != nil && query.Person != nil {
		f.openings.byCode = false // so that the list has the very games that the player's page counts
	}
	l.mu.RLock()
	hasSiteGames := l.index.siteGames > 0
	l.mu.RUnlock()
	if !hasSiteGames || len(f.player.words)+len(f.opponent.words) == 0 {
		return f, nil
	}
	users, err := l.namedUsers(ctx)
	for _, user := range users {
		f.player.noteMember(user.id, user.folded)
		f.opponent.noteMember(user.id, user.folded)
	}
	return f, err
}

func (f *matcher) passesFacts(game *facts) bool {
	switch {
	case !f.Source.holds(game), !game.date.isWithin(f.From, f.To), f.Result != "" && game.outcome != f.outcome:
		return false
	default:
		return f.openings.holds(game)
	}
}

func (f *matcher) passesTexts(facts *facts, game *texts) bool {
	asRed := f.Person.had(xiangqi.Red, f.Side, facts) &&
		f.player.names(game.red, game.redID) && f.opponent.names(game.black, game.blackID)
	plays := asRed || f.Person.had(xiangqi.Black, f.Side, facts) &&
		f.player.names(game.black, game.blackID) && f.opponent.names(game.red, game.redID)
	return plays && f.event.isIn(game.event)
}

// A phrase is what somebody typed into one field.
type phrase struct {
	words   []string
	members map[int64]bool // the site's users whose names it matches
}

func newPhrase(text string) phrase {
	words := fold.Words(text)
	if text = strings.TrimSpace(text); len(words) == 0 && text != "" {
		words = []string{text} // only punctuation, which no folded text holds
	}
	slices.Sort(words)
	return phrase{words: slices.Compact(words), members: map[int64]bool{}}
}

func (p *phrase) isIn(folded string) bool {
	for _, word := range p.words {
		if !strings.Contains(folded, word) {
			return false
		}
	}
	return true
}

func (p *phrase) noteMember(id int64, name string) {
	if len(p.words) > 0 && p.isIn(name) {
		p.members[id] = true
	}
}

func (p *phrase) names(folded string, user int64) bool {
	return len(p.words) == 0 || p.isIn(folded) || user != 0 && p.members[user]
}
