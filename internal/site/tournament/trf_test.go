package tournament_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	. "github.com/chuhe-xiangqi/chuhe/internal/site/tournament"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/trf"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
)

// player writes a line 001, whose rounds are such as "2 w 1", or "" for a blank.
func player(number int, name string, rounds ...string) string {
	line := fmt.Sprintf("001 %4d      %-33s %4s%32s%5s", number, name, "", "0.0", "")
	for _, round := range rounds {
		line += fmt.Sprintf("%10s", round)
	}
	return line + "\n"
}

var untidySwiss = "012 Spring cup\n042 2027/03/04\n142 5\n152 B\n162 W 3.0 D 1.0 P 2.0\nXXP 1 6\n" +
	player(1, "Twin", "4 b 1", "3 w =") +
	player(2, "Twin", "5 w +", "0 - U", "0 - H") +
	player(3, "", "0 - F", "1 b =") +
	player(4, "Leaver", "1 w 0", "5 b -", "0 - Z", "0 - Z", "0 - Z") +
	player(5, "楚河", "2 b -", "4 w -", "", "0 - Z") +
	player(6, "Late", "", "0 - H")

func (r *room) importFile(text string) *Snapshot {
	r.Helper()
	var err error
	r.id, err = r.events.Import(r.ctx, r.organiser, strings.NewReader(text), "Untitled")
	r.ok(err)
	return r.load()
}

func (r *room) export() string {
	r.Helper()
	file, err := r.load().TRF()
	r.ok(err)
	var written bytes.Buffer
	r.ok(trf.Write(&written, file))
	return written.String()
}

func (r *room) table(text string) crosstable.Table {
	r.Helper()
	file, err := trf.Read(strings.NewReader(text))
	r.ok(err)
	return file.Table
}

func TestAnImportedSwissGoesOn(t *testing.T) {
	eachDatabase(t, Swiss, nil, func(r *room) {
		event := r.importFile(untidySwiss)
		r.expect("event", []any{event.Name, event.Status, event.Round, event.Rounds, event.Rated, event.Venue},
			"[Spring cup running 2 5 false real-boards]")
		r.expect("the second twin", []any{event.Standings()[0].Entrant.Number, event.Standings()[0].Points}, "[2 5]")
		r.expect("withdrawal", r.entrant("Leaver").Withdrawal, ByArbiter)

		want := r.table(untidySwiss)
		want.Players[2].Name = "#3"
		r.expect("exported table", r.table(r.export()), want)
		r.expect("date is exported", strings.Contains(r.export(), "042 2027/03/04"), true)

		r.ok(r.pair(3))
		r.expect("round 3", r.round(3), "#3-Late Twin-楚河")

		r.expect("game before a tie", r.load().BoardsOf(r.entrant("#3").ID)[0].Game, "")
		r.ok(r.events.Tie(r.ctx, r.organiser, r.id, r.entrant("#3").ID, r.user("member").ID))
		r.expect("game after it", r.game(r.load().BoardsOf(r.entrant("#3").ID)[0]).Result, Draw.OfGame())
	})
}

func TestOnlyBergerTablesAreImportedAsARoundRobin(t *testing.T) {
	for _, double := range []bool{false, true} {
		r := sqliteRoom(t, RoundRobin, func(s *Settings) { s.Double = double })
		r.add("a b c d e")
		r.ok(r.pair(1))
		r.favouritesWin()
		r.ok(r.change(r.organiser, "e", EntrantChange{Withdrawn: new(true)}))
		r.ok(r.pair(2))
		exported := r.export()
		r.ok(r.pair(3))
		next, points := r.round(3), r.points()

		event := r.importFile(exported)
		r.expect("format", []any{event.Format, event.Double}, []any{RoundRobin, double})
		r.expect("exported again", r.export(), exported)
		r.ok(r.pair(3))
		r.expect("round 3", r.round(3), next)
		r.expect("points", r.points(), points)
	}

	r := sqliteRoom(t, Swiss, nil)
	event := r.importFile("092 Round Robin\n" +
		player(1, "a", "2 w 1") + player(2, "b", "1 b 0") + player(7, "c", "9 w =") + player(9, "?", "7 b ="))
	r.expect("event", []any{event.Name, event.Format, event.Rounds}, "[Untitled swiss 5]")
	r.expect("points", r.points(), "a=1 b=0 c=0.5 #9=0.5")
}

func TestAFileWhoseAccentsWereSplitOffIsImported(t *testing.T) {
	r := sqliteRoom(t, Swiss, nil)
	r.importFile(norm.NFD.String(player(1, "Xe Pháo", "2 w 1") + player(2, "Tượng Sĩ Mã Tốt Tướng", "1 b 0")))
	r.expect("points", r.points(), "Xe Pháo=1 Tượng Sĩ Mã Tốt Tướng=0")
}

func TestAFileBeyondTheLimitsIsRefusedAtItsLine(t *testing.T) {
	two := player(1, "a", "2 w 1") + player(2, "b", "1 b 0")
	var crowd, apart string
	for number := 1; number <= 1001; number++ {
		crowd += player(number, "a")
		if number <= 101 {
			apart += fmt.Sprint(" ", number)
		}
	}
	blanks := make([]string, MaxRounds)
	r := sqliteRoom(t, Swiss, nil)
	for _, test := range []struct {
		text string
		code *fault.Code
		line int
	}{
		{crowd, fault.TRFPlayers, 1001},
		{two + "XXR 31\n", fault.TRFRounds, 3},
		{player(1, "a", append(blanks, "2 b 1")...) + player(2, "b", append(blanks, "1 w 0")...), fault.TRFRounds, 2},
		{two + "162 W 11 D 1\n", fault.TRFPointSystem, 3},
		{player(1, "a", "2 b =") + player(2, "b", "1 w 0"), fault.TRFPenalty, 2},
		{"XXP" + apart + "\n" + strings.Join(strings.SplitAfter(crowd, "\n")[:101], ""), fault.TRFAvoided, 1},
	} {
		_, err := r.events.Import(r.ctx, r.organiser, strings.NewReader(test.text), "Untitled")
		placed, _ := errors.AsType[*trf.Error](err)
		coded, _ := errors.AsType[*fault.Error](err)
		if placed == nil || coded == nil || placed.Line != test.line || coded.Code != test.code {
			t.Errorf("got %v, want %s on line %d", err, test.code.Name, test.line)
		}
	}
	for _, by := range []*store.User{nil, r.user("member")} {
		_, err := r.events.Import(r.ctx, by, strings.NewReader(two), "Untitled")
		r.refused(ErrNotInCharge, err)
	}
	coming, err := r.events.Coming(r.ctx, 10)
	r.ok(err)
	r.expect("events", len(coming), 1)
}

func TestOtherProgramsFilesAreExportedAsTheyWereImported(t *testing.T) {
	paths, _ := filepath.Glob("../../../../shared/tournaments/trf/0*.trf")
	if len(paths) == 0 {
		t.Skip("the files in ../shared are absent")
	}
	r := sqliteRoom(t, Swiss, nil)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		r.ok(err)
		r.importFile(string(content))
		r.expect(path, r.table(r.export()), r.table(string(content)))
	}
}
