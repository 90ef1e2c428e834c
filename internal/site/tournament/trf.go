package tournament

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
)

// TRF returns an event in rounds as a tournament report file, from which another
// program pairs the next round as the site would. So it leaves out a draft, and
// marks whoever would not be paired as absent from all the coming rounds.
func (s *Snapshot) TRF() (*trf.File, error) {
	if !s.Format.InRounds() {
		return nil, ErrWrongFormat
	}
	started := s.withoutDraft()
	if s.closed() && s.Format == Swiss && started.Round > 0 {
		started.Rounds = started.Round
	}
	file := &trf.File{
		Name:      s.Name,
		Start:     cmp.Or(s.StartedAt, s.StartsAt).UTC(),
		Table:     *started.table(started.plannedRounds()),
		TieBreaks: s.TieBreaks,
	}
	return file, nil
}

// withoutDraft returns a copy of the event as it was before its draft, if any, was paired.
func (s *Snapshot) withoutDraft() *Snapshot {
	started := *s
	started.Round, started.Draft = s.StartedRounds(), false
	started.Boards = s.boardsWhere(func(b *Board) bool { return b.Round <= started.Round })
	started.Byes = slices.DeleteFunc(slices.Clone(s.Byes), func(bye Bye) bool {
		return bye.Round > started.Round && bye.Outcome == crosstable.PairingBye
	})
	return &started
}
