package library

import (
	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// A playerNumber is a place in one node's roster. Nobody is 0.
type playerNumber uint32

// A rosterKey tells players apart. A user of the site is known by ID, so that
// renaming or deleting an account leaves nothing here to mend.
type rosterKey struct {
	user int64
	name string // a person's key
	site bool   // set for the computer too, which has a name and no ID
}

type rosterEntry struct {
	rosterKey
	spelling string // of the name, as it was first met
	games    int
	// slots hold all of the player's games, and perhaps some that are theirs no longer.
	slots []uint32
}

// roster lists everyone who has played a game of the index.
type roster struct {
	entries []rosterEntry // by number
	numbers map[rosterKey]playerNumber
	persons map[string]person // by tag, since few tags are new
}

func (r *roster) playersOf(u *update) (players [2]playerNumber) {
	if r.numbers == nil {
		*r = roster{entries: make([]rosterEntry, 1), numbers: map[rosterKey]playerNumber{}, persons: map[string]person{}}
	}
	for side, user := range [2]int64{xiangqi.Red: u.redID, xiangqi.Black: u.blackID} {
		switch name := u.names[side]; {
		case user != 0:
			players[side] = r.enter(rosterKey{user: user, site: true}, "")
		case u.site:
			players[side] = r.enter(rosterKey{name: fold.Text(name), site: true}, name)
		default:
			best := r.personIn(name)
			for _, filed := range u.copies {
				if other := r.personIn([2]string{filed.Red, filed.Black}[side]); best.completedBy(other) {
					best = other
				}
			}
			players[side] = r.enter(rosterKey{name: best.key}, best.name)
		}
	}
	return players
}

func (r *roster) personIn(tag string) person {
	found, known := r.persons[tag]
	if !known {
		found = personIn(tag)
		r.persons[tag] = found
	}
	return found
}

func (r *roster) enter(key rosterKey, spelling string) playerNumber {
	if key.user == 0 && key.name == "" {
		return 0
	}
	number, known := r.numbers[key]
	if !known {
		number = playerNumber(len(r.entries))
		r.numbers[key], r.entries = number, append(r.entries, rosterEntry{rosterKey: key, spelling: spelling})
	}
	return number
}

// count adds a game to its players' totals, or with -1 takes it away.
func (r *roster) count(game *facts, change int) {
	if game.hidden() {
		return
	}
	red, black := game.players[xiangqi.Red], game.players[xiangqi.Black]
	r.entries[red].games += change
	if black != red {
		r.entries[black].games += change
	}
}

// place notes that a slot holds a game, so that a player's games are found without passing over the others.
func (r *roster) place(game *facts, slot int) {
	for _, number := range game.players {
		if number != 0 {
			r.entries[number].slots = append(r.entries[number].slots, uint32(slot))
		}
	}
}

// find returns a player who has games, or 0.
func (r *roster) find(key rosterKey) playerNumber {
	if number, known := r.numbers[key]; known && r.entries[number].games > 0 {
		return number
	}
	return 0
}
