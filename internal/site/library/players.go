package library

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Player is somebody whose games the library can pick out. In an address a player
// is a name, with a Source to tell a member from a master of the same name.
// A Player is good only for the Library that found it, and for one request.
type Player struct {
	// Name is spelt as the account or the records spell it, without a team.
	Name string
	// Member is the ID of the member who has the name, or 0.
	Member int64
	// Games is 0 if the library knows nobody of that name.
	Games int

	numbers []playerNumber
}

// FindPlayer returns whoever has exactly that name, in any of its spellings, among
// the games of a source. If nobody has, the Player is one who matches no game.
func (l *Library) FindPlayer(ctx context.Context, name string, source Source) (*Player, error) {
	users, err := l.usersFor(ctx, source)
	if err != nil {
		return nil, err
	}
	name = strings.TrimSpace(name)
	folded := fold.Text(name)
	users = usersCalled(name, users)

	l.mu.RLock()
	defer l.mu.RUnlock()
	roster := &l.index.roster
	player := roster.playerOf(users)
	if source != Imported && len(users) == 0 {
		player.include(roster, rosterKey{name: folded, site: true})
	}
	if source != Site && !player.include(roster, rosterKey{name: folded}) {
		player.include(roster, rosterKey{name: personIn(name).key})
	}
	player.Name = cmp.Or(player.Name, name)
	return player, nil
}

func (r *roster) playerOf(users []namedUser) *Player {
	player := &Player{}
	for _, user := range users {
		player.include(r, rosterKey{user: user.id, site: true})
		if player.Name = user.name; !user.standIn {
			player.Member = user.id
		}
	}
	return player
}

func (p *Player) include(r *roster, key rosterKey) bool {
	number := r.find(key)
	if number != 0 {
		entry := r.entries[number]
		p.Name, p.Games, p.numbers = cmp.Or(p.Name, entry.spelling), p.Games+entry.games, append(p.numbers, number)
	}
	return number != 0
}

// had reports whether the player had a colour in a game, and whether that colour
// is the wanted one. A nil player is anyone, and a nil wanted is either colour.
func (p *Player) had(side xiangqi.Color, wanted *xiangqi.Color, game *facts) bool {
	return (wanted == nil || *wanted == side) && (p == nil || slices.Contains(p.numbers, game.players[side]))
}

// usersFor refreshes the index, and reads today's names if a source can need them.
func (l *Library) usersFor(ctx context.Context, source Source) ([]namedUser, error) {
	if err := l.Refresh(ctx); err != nil || source == Imported {
		return nil, err
	}
	return l.namedUsers(ctx)
}

// usersCalled never returns two members, though their names may fold alike, as
// Lê and Le do. It may return many stand-ins, since each event makes its own.
func usersCalled(name string, users []namedUser) []namedUser {
	var members, standIns []namedUser
	folded := fold.Text(name)
	for _, user := range users {
		switch {
		case user.folded != folded || folded == "":
		case user.standIn:
			standIns = append(standIns, user)
		case strings.EqualFold(user.name, name):
			return []namedUser{user}
		default:
			members = append(members, user)
		}
	}
	if len(members) == 1 && len(standIns) == 0 {
		return members
	}
	return standIns
}

func (l *Library) playerNames(game Game) [2]string {
	if game.SiteGame != "" {
		return [2]string{game.Red, game.Black}
	}
	l.mu.RLock()
	defer l.mu.RUnlock()
	var names [2]string
	if slot, known := l.index.slots[game.ID]; known {
		for side, number := range l.index.facts[slot].players {
			names[side] = l.index.roster.entries[number].spelling
		}
	}
	return names
}
