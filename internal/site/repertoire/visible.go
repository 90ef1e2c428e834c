package repertoire

import (
	"cmp"
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/play"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Service shows users their repertoires, and drills them as an exercise.Source. The
// games say which positions a user may get no help with, and what time it is.
type Service struct {
	DB    *store.DB
	Games *play.Service

	layouts layouts
}

// Visible is what a repertoire's owner may see of it just now.
type Visible struct {
	*layout
	// Refusal says why some of it is withheld, if any is.
	Refusal error
}

// Barred returns the positions in which a user may not look at their repertoire. Only
// live games count. Turn-based players may read their own notes, and their games can
// stay in one opening for weeks.
func (s *Service) Barred(ctx context.Context, user int64) (play.Barred, error) {
	return s.Games.BarredByLiveGames(ctx, user)
}

// Visible loads a repertoire, and withholds what it plays in each position that is Barred.
func (s *Service) Visible(ctx context.Context, user int64, side xiangqi.Color) (Visible, error) {
	content, err := readStored(ctx, s.DB, user, side)
	if err != nil {
		return Visible{}, err
	}
	whole, err := s.layouts.of(side, content)
	if err != nil {
		return Visible{}, err
	}
	barred, err := s.Barred(ctx, user)
	if err != nil || barred.IsEmpty() {
		return Visible{layout: whole}, err
	}
	return withhold(whole.Repertoire, barred), nil
}

func withhold(own *Repertoire, barred play.Barred) Visible {
	var first error
	root := own.Tree()
	for node := range root.All() {
		// A key is the hash of one of two images, which are barred together.
		if refusal := barred.CheckHash(uint64(node.ID.To)); refusal != nil && len(node.Children) > 0 {
			node.Children, node.withheld = nil, true
			first = cmp.Or(first, refusal)
		}
	}
	return Visible{layOut(own, root), first}
}

// Record returns a repertoire as a game with variations and a title. It fails while
// any of it is withheld, so that a part is not taken for the whole.
func (s *Service) Record(ctx context.Context, user int64, side xiangqi.Color, language *i18n.Language) (*record.Game, error) {
	visible, err := s.Visible(ctx, user, side)
	if err = cmp.Or(err, visible.Refusal); err != nil {
		return nil, err
	}
	game := visible.Root.recordOf(func(*Node) bool { return true })
	game.Tags.Set("Event", language.T("repertoire.name."+side.String()))
	return game, nil
}
