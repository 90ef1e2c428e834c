package crosstable

// TieBreak is a figure that orders players with equal points. More is better.
type TieBreak string

// The tie-breaks.
const (
	Buchholz        TieBreak = "buchholz"         // 对手分: the opponents' scores
	BuchholzCut1    TieBreak = "buchholz-cut-1"   // the same without the least
	SonnebornBerger TieBreak = "sonneborn-berger" // 小分: each opponent's score times the points taken from them
	Progressive     TieBreak = "progressive"      // 累进分: the running totals after each round
	DirectEncounter TieBreak = "direct-encounter" // the points from games among the tied
	Wins            TieBreak = "wins"             // rounds that brought a win's points, played or not
	GamesWon        TieBreak = "games-won"
	BlackWins       TieBreak = "black-wins"
	BlackGames      TieBreak = "black-games"
)

// TieBreaks returns all the tie-breaks.
func TieBreaks() []TieBreak {
	return []TieBreak{
		Buchholz, BuchholzCut1, SonnebornBerger, Progressive, DirectEncounter,
		Wins, GamesWon, BlackWins, BlackGames,
	}
}

// DefaultTieBreaks returns the order that is usual in xiangqi events.
func DefaultTieBreaks(roundRobin bool) []TieBreak {
	if roundRobin {
		return []TieBreak{SonnebornBerger, Wins, DirectEncounter}
	}
	return []TieBreak{Buchholz, DirectEncounter, Wins, BlackWins, BlackGames}
}

// Unplayed says what byes, absences and forfeits add to the tie-breaks of a Swiss
// that are made of opponents' scores.
type Unplayed string

// The rules for unplayed rounds.
const (
	XiangqiUnplayed Unplayed = "xiangqi"
	FIDEUnplayed    Unplayed = "fide" // the edition of March 2026
)

// Working shows how a player's figure came about.
type Working struct {
	TieBreak TieBreak
	Total    float64 // the sum of the parts that are not dropped
	Parts    []Part
}

// Part is what one round adds to a tie-break.
type Part struct {
	Round    int
	Opponent int // a starting number, or 0
	Value    float64
	Dropped  bool // shown, but not in the total
	Note     Note
}

// Note says why a part differs from the plain rule. It is empty if it does not.
type Note string

// The notes.
const (
	NotePending   Note = "pending"      // the game has no result yet
	NoteForfeit   Note = "forfeit"      // the scheduled opponent counts, though there was no game
	NoteLowest    Note = "lowest-score" // a bye counts the event's lowest score
	NoteAbsent    Note = "absent"       // an absence adds nothing
	NoteAdjusted  Note = "adjusted"     // the opponent's last missed rounds count as draws
	NoteOwnScore  Note = "own-score"    // an unplayed round counts the player's own score
	NoteCapped    Note = "capped"       // the same, but lowered to its limit
	NoteLeft      Note = "left"         // the opponent has left the round robin's standings
	NoteNotAllMet Note = "not-all-met"  // the tied have not all met, so the game decides nothing
	NoteReapplied Note = "reapplied"    // the game was counted again among those still tied
)

// Notes returns all the notes.
func Notes() []Note {
	return []Note{
		NotePending, NoteForfeit, NoteLowest, NoteAbsent, NoteAdjusted,
		NoteOwnScore, NoteCapped, NoteLeft, NoteNotAllMet, NoteReapplied,
	}
}

func total(parts []Part) float64 {
	sum := 0.0
	for _, part := range parts {
		if !part.Dropped {
			sum += part.Value
		}
	}
	return sum
}
