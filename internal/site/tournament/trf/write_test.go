package trf

import (
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
)

func written(tb testing.TB, f *File) string {
	tb.Helper()
	var text strings.Builder
	if err := Write(&text, f); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

func TestWritingLosesNothing(t *testing.T) {
	same(t, "text", written(t, mustRead(t, evening(t))), evening(t, "\n", "\r\n"))
}

func TestPointsThatFillTheirColumnsAreReadBack(t *testing.T) {
	f := mustRead(t, evening(t))
	f.Table.Points = crosstable.Points{Win: 99, Draw: 10.5, Loss: 0.5, Bye: 10}
	same(t, "the table", mustRead(t, written(t, f)).Table, f.Table)
}

func TestNamesStayInTheirColumns(t *testing.T) {
	f := mustRead(t, evening(t))
	f.Details, f.Name, f.Table.RoundRobin = nil, "Cup\n142 9", true
	f.Table.Players[0].Name = "Red\r\n001    9\tHorse"
	f.Table.Players[1].Name = strings.Repeat("马", 50)
	f.Table.Players[2].Rating = 12345
	f.Table.Players[4].Rounds[2] = crosstable.Entry{}

	text := written(t, f)
	same(t, "an absence", strings.Contains(text, "1 b -  0000 - Z"), true)
	same(t, "the caller's table", f.Table.Players[4].Rounds[2], crosstable.Entry{})
	got := mustRead(t, text)
	players := got.Table.Players
	same(t, "the event", []any{got.Name, got.Table.Rounds, got.Table.RoundRobin}, []any{"Cup 142 9", 5, true})
	same(t, "the players", []any{len(players), players[0].Name, players[1].Name, players[1].Rating, players[2].Rating},
		[]any{5, "Red  001    9 Horse", strings.Repeat("马", 33), 1800, 9999})
}
