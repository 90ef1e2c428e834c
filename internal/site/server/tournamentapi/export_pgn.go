package tournamentapi

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/format"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/notation"
	"github.com/chuhe-xiangqi/chuhe/record"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// exportBatch is how many games are in memory at a time.
const exportBatch = 200

// writeGames writes the played games by round and table, or else as they were paired.
func (a *api) writeGames(ctx context.Context, w io.Writer, event *tournament.Snapshot, style notation.Style) error {
	writer, err := format.NewWriter(w, format.WriteOptions{Format: format.PGN, Notation: style})
	if err != nil {
		return err
	}
	played := slices.DeleteFunc(slices.Clone(event.Boards), func(board *tournament.Board) bool { return !board.Result.Played() })
	if event.Format.InRounds() {
		slices.SortFunc(played, func(a, b *tournament.Board) int {
			return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(a.Number, b.Number))
		})
	}
	for boards := range slices.Chunk(played, exportBatch) {
		states, err := a.DB.GamesByID(ctx, viewAll(boards, func(board *tournament.Board) string { return board.Game }))
		if err != nil {
			return err
		}
		records := map[string]*record.Game{}
		for _, state := range states {
			records[state.ID] = state.Record()
		}
		for _, board := range boards {
			if _, err := writer.Write(boardRecord(event, board, records[board.Game])); err != nil {
				return err
			}
		}
	}
	return nil
}

// boardRecord gives a game's record the event's tags. An imported result has no game yet.
func boardRecord(event *tournament.Snapshot, board *tournament.Board, written *record.Game) *record.Game {
	if written == nil {
		written = record.New(xiangqi.Start())
		written.Result = board.Result.OfGame()
		written.Tags.Set("Date", event.StartedAt.UTC().Format("2006.01.02"))
	}
	tags := &written.Tags
	tags.Set("Event", event.Name)
	tags.Set("Round", "-")
	if board.Round > 0 {
		tags.Set("Round", strconv.Itoa(board.Round))
	}
	tags.Set("Board", strconv.Itoa(board.Number))
	for side, tag := range [2]string{xiangqi.Red: "Red", xiangqi.Black: "Black"} {
		tags.Set(tag, cmp.Or(event.Entrant(board.Players[side]).Name, i18n.English().T("events.nameless")))
	}
	return written
}
