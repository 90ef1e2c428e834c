// Package pairing decides who meets whom: in a Swiss by the FIDE Dutch system, in
// a round robin by Berger tables, and in an arena by rank and rating. It knows no
// database, and the same input always gives the same pairs.
package pairing

// Pair is one board, with its players' starting numbers.
type Pair struct{ Red, Black int }

// Round is a round's pairing.
type Round struct {
	Boards []Pair // from the first board
	Bye    int    // a starting number, or 0
}
