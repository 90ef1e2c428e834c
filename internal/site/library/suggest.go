package library

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
)

// Suggestion is a name and a source with which FindPlayer finds so many games.
type Suggestion struct {
	Name   string
	Source Source
	Games  int

	exact bool
}

// Suggest returns players whose names hold every word that was typed: first any
// whose whole name it is, and then those with the most games.
func (l *Library) Suggest(ctx context.Context, typed string, source Source, limit int) ([]Suggestion, error) {
	users, err := l.usersFor(ctx, source)
	if err != nil {
		return nil, err
	}
	words, whole, withoutTeam := newPhrase(typed), fold.Text(typed), personIn(typed).key
	var found []Suggestion

	l.mu.RLock()
	roster := &l.index.roster
	for _, entry := range roster.entries {
		from, exact := Imported, entry.name == whole || entry.name == withoutTeam
		if entry.site {
			from = Site
		}
		if entry.name != "" && entry.games > 0 && (source == "" || source == from) && (exact || words.isIn(entry.name)) {
			found = append(found, Suggestion{entry.spelling, from, entry.games, exact})
		}
	}
	for _, namesakes := range groupByName(users, &words) {
		for _, player := range roster.playersAmong(namesakes) {
			found = append(found, Suggestion{player.Name, Site, player.Games, namesakes[0].folded == whole})
		}
	}
	l.mu.RUnlock()

	slices.SortFunc(found, func(a, b Suggestion) int {
		switch {
		case a.exact == b.exact:
			return cmp.Or(cmp.Compare(b.Games, a.Games), strings.Compare(a.Name, b.Name), cmp.Compare(a.Source, b.Source))
		case a.exact:
			return -1
		default:
			return 1
		}
	})
	return found[:min(limit, len(found))], nil
}

// groupByName returns the users whom a phrase matches, under their folded names.
func groupByName(users []namedUser, words *phrase) map[string][]namedUser {
	groups := map[string][]namedUser{}
	for _, user := range users {
		if words.isIn(user.folded) {
			groups[user.folded] = append(groups[user.folded], user)
		}
	}
	return groups
}

// playersAmong returns the different players with games that these users' names lead to.
func (r *roster) playersAmong(namesakes []namedUser) (players []*Player) {
	tried := map[string]bool{}
	for _, user := range namesakes {
		if tried[user.name] {
			continue
		}
		tried[user.name] = true
		player := r.playerOf(usersCalled(user.name, namesakes))
		isSame := func(other *Player) bool { return slices.Equal(other.numbers, player.numbers) }
		if player.Games > 0 && !slices.ContainsFunc(players, isSame) {
			players = append(players, player)
		}
	}
	return players
}
