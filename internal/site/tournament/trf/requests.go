package trf

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/tournament/crosstable"
	"github.com/chuhe-xiangqi/chuhe/internal/text/fault"
)

// readRequests reads the lines that ask for byes or keep players apart.
func (r *reader) readRequests() error {
	next := r.file.NextRound()
	for _, l := range r.later {
		var err error
		switch words := l.words(); l.code().text {
		case "XXZ":
			err = r.addByes(words, min(next, MaxRounds), crosstable.Absent)
		case "240":
			err = r.readByes(l, words)
		case "XXP":
			err = r.keepApart(words)
		case "260":
			err = r.readKeptApart(l, words, next)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readByes reads a kind of bye, a round, and the players who have it.
func (r *reader) readByes(l line, words []field) error {
	kind := l.word(words, 0)
	letter := strings.ToUpper(kind.text)
	if letter != "F" && letter != "H" && letter != "Z" {
		return kind.unknown("F H Z")
	}
	round, err := l.word(words, 1).integer(1, MaxRounds)
	if err != nil {
		return err
	}
	return r.addByes(words[2:], round, byeResults[letter])
}

func (r *reader) addByes(players []field, round int, bye crosstable.Outcome) error {
	numbers, err := r.findAll(players)
	for _, number := range numbers {
		markBye(&r.file.Table.Players[number-1], round, bye)
	}
	return err
}

// readKeptApart reads a first and a last round, and players who must not meet in
// them. A table's pairs to avoid hold for all rounds, so it keeps only those that
// hold for the next.
func (r *reader) readKeptApart(l line, words []field, next int) error {
	const mostRounds = 999
	first, err := l.word(words, 0).integer(1, mostRounds)
	if err != nil {
		return err
	}
	last, err := l.word(words, 1).integer(first, mostRounds)
	if err != nil {
		return err
	}
	if next < first || next > last {
		r.keep(l)
		return nil
	}
	return r.keepApart(words[2:])
}

func (r *reader) keepApart(players []field) error {
	numbers, err := r.findAll(players)
	t := &r.file.Table
	if len(t.Avoid)+len(numbers)*(len(numbers)-1)/2 > MaxAvoided {
		return players[0].fail(fault.TRFAvoided.Errorf("there are more than %d pairs to avoid", MaxAvoided))
	}
	for i, a := range numbers {
		for _, b := range numbers[i+1:] {
			t.Avoid = append(t.Avoid, [2]int{a, b})
		}
	}
	return err
}

func (r *reader) findAll(players []field) ([]int, error) {
	numbers := make([]int, len(players))
	for i, at := range players {
		var err error
		if numbers[i], err = r.find(at); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}
