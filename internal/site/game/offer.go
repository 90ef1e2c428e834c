package game

import (
	"slices"
	"strings"
	"time"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Offer is how a proposal stands. It is the name of the side that made it while
// it waits for an answer, has declinedSuffix once the answer was no, and is
// otherwise empty.
type Offer string

const declinedSuffix = "-declined"

func offerBy(side xiangqi.Color) Offer { return Offer(side.String()) }

func declinedOfferBy(side xiangqi.Color) Offer { return offerBy(side) + declinedSuffix }

// Maker returns the side that made the offer, if there is one, and whether the answer was no.
func (o Offer) Maker() (side xiangqi.Color, declined, exists bool) {
	for _, side := range Sides {
		if o == offerBy(side) || o == declinedOfferBy(side) {
			return side, o != offerBy(side), true
		}
	}
	return side, false, false
}

// Offers are a game's proposals. A declined one is kept until its maker's next
// move, so that they learn of the answer even if they were away.
type Offers struct {
	Draw, Takeback, Rematch Offer
}

// Split returns the open offers and the declined ones, each as its maker's side.
func (o Offers) Split() (open, declined Offers) {
	open.Draw, declined.Draw = o.Draw.split()
	open.Takeback, declined.Takeback = o.Takeback.split()
	open.Rematch, declined.Rematch = o.Rematch.split()
	return open, declined
}

func (o Offer) split() (open, declined Offer) {
	if maker, found := strings.CutSuffix(string(o), declinedSuffix); found {
		return "", Offer(maker)
	}
	return o, ""
}

// lapseAfterMove declines what the opponent has offered. A player may offer a
// draw and then move, as is done over the board.
func (o *Offers) lapseAfterMove(mover xiangqi.Color) {
	if o.Takeback == offerBy(mover) {
		o.Takeback = ""
	}
	for _, offer := range [...]*Offer{&o.Draw, &o.Takeback} {
		switch _, declined := offer.split(); {
		case *offer == offerBy(mover.Other()):
			*offer = declinedOfferBy(mover.Other())
		case declined == offerBy(mover):
			*offer = ""
		}
	}
}

// negotiate makes, accepts or drops an offer, and reports whether both sides
// now agree. With only one person in the game there is nobody to ask.
func (g *Game) negotiate(offer *Offer, side xiangqi.Color, decline bool, now time.Time) (agreed bool) {
	wanted := offerBy(side)
	switch {
	case decline && *offer == offerBy(side):
		wanted = ""
	case decline && *offer == offerBy(side.Other()):
		wanted = declinedOfferBy(side.Other())
	case decline:
		return false
	case g.Opponent != Friend || *offer == offerBy(side.Other()):
		*offer = ""
		return true
	}
	if *offer != wanted {
		*offer = wanted
		g.changed(now)
	}
	return false
}

// Draw offers a draw or accepts the opponent's offer; decline drops either.
// Against the computer it draws at once, so ask the engine first.
func (g *Game) Draw(user int64, decline bool, now time.Time) error {
	side, err := g.player(user, now)
	if err != nil {
		return err
	}
	if g.negotiate(&g.Offers.Draw, side, decline, now) {
		g.end(xiangqi.Draw, ByAgreement, now)
	}
	return nil
}

// Takeback asks to undo the user's last move, with any reply to it, or grants
// the opponent's request; decline drops either.
func (g *Game) Takeback(user int64, decline bool, now time.Time) error {
	side, err := g.player(user, now)
	if err != nil {
		return err
	}
	if !g.Permissions.Takebacks {
		return g.Forbidden()
	}
	plies := g.takebackPlies(side)
	if plies > len(g.Moves) && !decline {
		return ErrNoMoveToUndo
	}
	if !g.negotiate(&g.Offers.Takeback, side, decline, now) {
		return nil
	}
	g.forgetEngineTurn(now)
	g.stopClock(now, 0)
	g.renewDays()
	kept := len(g.Moves) - plies
	for ply := kept; ply < len(g.Moves); ply++ {
		g.board.Undo()
		g.returnIncrement(ply)
	}
	// Snapshots share the slice, so the next move must not overwrite its tail.
	g.Moves = slices.Clip(g.Moves[:kept])
	g.Offers = Offers{}
	g.changed(now)
	return g.findPositions()
}

// takebackPlies returns how many plies a takeback command by the side undoes.
func (s *State) takebackPlies(side xiangqi.Color) int {
	asker := side
	if s.Offers.Takeback == offerBy(side.Other()) {
		asker = side.Other()
	}
	if s.Opponent != Self && asker == s.Turn() {
		return 2
	}
	return 1
}

// OfferRematch offers another game or accepts the opponent's offer; decline
// drops either. On agreement Rematch becomes nextID, and the caller must store
// NextGame along with this one.
func (g *Game) OfferRematch(user int64, decline bool, nextID string, now time.Time) error {
	side, seated := g.SideOf(user)
	switch {
	case !seated:
		return ErrNotSeated
	case !g.Over():
		return ErrNotOver
	case !g.allowsRematch():
		return ErrNotAllowed
	case !g.Seats[side.Other()].Taken():
		return ErrWaiting
	case g.Rematch != "":
		return nil
	case g.Seats[side.Other()].Gone && !decline:
		return ErrOpponentGone
	}
	if g.negotiate(&g.Offers.Rematch, side, decline, now) {
		g.Rematch = nextID
		g.changed(now)
	}
	return nil
}

// NextGame returns the agreed rematch. The players change sides, except at odds
// or from a set position, where the sides were chosen for a reason.
func (s *State) NextGame(now time.Time) (*State, error) {
	var seats [2]Seat
	for _, side := range Sides {
		from := s.Seats[side]
		if s.FromStandardStart() {
			from = s.Seats[side.Other()]
		}
		seats[side] = Seat{User: from.User, Name: from.Name, Computer: from.Computer}
	}
	return New(s.Rematch, s.Terms, seats, now)
}
