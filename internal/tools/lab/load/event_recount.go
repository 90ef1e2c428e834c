package load

import (
	"cmp"
	"fmt"
	"slices"
)

// The recount follows docs/events.md and docs/pairing.md, and shares no code with the site.
const (
	lossPoints = 0
	drawPoints = 1
	winPoints  = 2

	shortDraw    = 20 // plies
	repeatedDraw = 60

	unratedStrength   = 1500
	performanceMargin = 500
)

// recountedTieBreaks are in the order in which recountSwiss gives them.
var recountedTieBreaks = []string{"buchholz", "sonneborn-berger", "progressive", "wins"}

// seenBy returns a player's opponent, and the plain points that the game brought.
func (g listedGame) seenBy(user int64) (opponent int64, points float64) {
	forRed := map[string]float64{"1-0": winPoints, "1/2-1/2": drawPoints, "0-1": lossPoints}[g.Result]
	if g.Players.Red.ID == user {
		return g.Players.Black.ID, forRed
	}
	return g.Players.Red.ID, winPoints - forRed
}

// checkStandings compares the site's standings with those that the games give.
func (r *eventRecord) checkStandings() (faults []error) {
	if len(r.standings) != len(r.histories) {
		return []error{fmt.Errorf("the standings have %d lines for %d players", len(r.standings), len(r.histories))}
	}
	recounted := r.recount()
	for i, line := range r.standings {
		want, found := recounted[line.Entrant.ID]
		if !found || line.Rank != want.Rank || compareScores(line, want) != 0 {
			faults = append(faults, fmt.Errorf("the standings have %+v, but the games give %+v", line, want))
		}
		if i > 0 && line.Rank < r.standings[i-1].Rank {
			faults = append(faults, fmt.Errorf("rank %d comes after rank %d", line.Rank, r.standings[i-1].Rank))
		}
		delete(recounted, line.Entrant.ID)
	}
	return faults
}

// recount returns each entrant's line.
func (r *eventRecord) recount() map[int64]listedStanding {
	lines := r.recountArena
	if r.rounds > 0 {
		lines = r.recountSwiss
	}
	all, byEntry := lines(), map[int64]listedStanding{}
	for i, line := range all {
		line.Rank = 1
		for _, other := range all {
			if compareScores(other, line) > 0 {
				line.Rank++
			}
		}
		byEntry[r.histories[i].entry] = line
	}
	return byEntry
}

func compareScores(a, b listedStanding) int {
	return cmp.Or(cmp.Compare(a.Points, b.Points), slices.Compare(a.TieBreaks, b.TieBreaks), cmp.Compare(a.Performance, b.Performance))
}

func (r *eventRecord) recountSwiss() (lines []listedStanding) {
	totals := map[int64]float64{}
	for _, player := range r.histories {
		for _, game := range player.games {
			_, points := game.seenBy(player.user)
			totals[player.user] += points
		}
	}
	for _, player := range r.histories {
		var soFar, buchholz, sonnebornBerger, progressive, wins float64
		for _, game := range player.games {
			opponent, points := game.seenBy(player.user)
			soFar += points
			buchholz += totals[opponent]
			sonnebornBerger += totals[opponent] * points
			progressive += soFar
			if points == winPoints {
				wins++
			}
		}
		lines = append(lines, listedStanding{Points: soFar, TieBreaks: []float64{buchholz, sonnebornBerger, progressive, wins}})
	}
	return lines
}

func (r *eventRecord) recountArena() (lines []listedStanding) {
	ratings, strengths := map[int64]int{}, map[int64]int{}
	for _, line := range r.standings {
		ratings[line.Entrant.ID] = line.Entrant.Rating
	}
	for _, player := range r.histories {
		strengths[player.user] = cmp.Or(ratings[player.entry], unratedStrength)
	}
	for _, player := range r.histories {
		lines = append(lines, r.recountArenaPlayer(player, strengths))
	}
	return lines
}

func (r *eventRecord) recountArenaPlayer(player history, strengths map[int64]int) (line listedStanding) {
	streak, counted, performances := 0, 0, 0
	drawNeeds := shortDraw
	for _, game := range player.games {
		if r.boards[game.ID].EndedAt.After(r.closedAt) {
			continue
		}
		opponent, points := game.seenBy(player.user)
		scored := points
		if points == drawPoints && game.Ply < drawNeeds {
			scored = 0
		}
		if streak >= 2 {
			scored *= 2
		}
		line.Points += scored
		counted++
		performances += strengths[opponent] + performanceMargin*int(points-drawPoints)
		switch points {
		case winPoints:
			streak, drawNeeds = streak+1, shortDraw
		case drawPoints:
			streak, drawNeeds = 0, repeatedDraw
		default:
			streak = 0
		}
	}
	line.Performance = performances / max(counted, 1)
	return line
}
