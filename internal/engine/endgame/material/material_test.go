package material

import (
	"errors"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/rules/board"
)

func TestParseReadsWhatPeopleType(t *testing.T) {
	for name, want := range map[string]string{
		"KR-KAABB":       "KR-KAABB",
		"kraabbkaabb":    "KRAABB-KAABB",
		"KAABB-KR":       "KR-KAABB",
		" KPH vs KEA ":   "KNP-KAB",
		"KNvKR":          "KR-KN",
		"KAC–KAA":        "KCA-KAA",
		"ＫＲ－ＫＡ":          "KR-KA",
		"KR—KA,":         "KR-KA",
		"KR vs.\u00a0KA": "KR-KA",
		"kr_ka":          "KR-KA",
		"KR-KA.egt":      "KR-KA",
		"KR-KRB":         "KRB-KR",
		"KR-KRC":         "KRC-KR",
	} {
		if class, err := Parse(name); err != nil || class.String() != want {
			t.Errorf("%q gives %s and %v, want %s", name, class, err, want)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for name, want := range map[string]NameFault{
		"":                        NotTwoSides,
		"KR":                      NotTwoSides,
		"R-KK":                    NotTwoSides,
		"KR-K-K":                  NotTwoSides,
		strings.Repeat("KR", 999): NotTwoSides,
		"KQ-K":                    UnknownLetter,
		"KR-K/../x":               UnknownLetter,
		"KR-KAAA":                 TooManyOfAPiece,
		"KAA-KB":                  NoAttacker,
		"KRRC-KNN":                TooManyAttackers,
	} {
		_, err := Parse(name)
		if fault, ok := errors.AsType[*NameError](err); !ok || fault.Fault != want || len(err.Error()) > 200 {
			t.Errorf("%.20q gives %v, want %s", name, err, want)
		}
	}
}

func TestAnUnarmedSideCapturesOnlyAttackers(t *testing.T) {
	var names []string
	for _, class := range WithSuccessors(MustParse("KNPA-KB")) {
		names = append(names, class.String())
	}
	if got, want := strings.Join(names, " "), "KPA-K KPA-KB KNA-K KNA-KB KNPA-K KNPA-KB"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestPlacementsOfAGeneralWithItsGuards(t *testing.T) {
	for guards, want := range map[string]int{
		"A": 40, "B": 62, "AA": 70, "BB": 183, "AB": 275, "AAB": 480, "ABB": 810, "AABB": 1410,
	} {
		if got := len(NewLayout(MustParse("KR-K" + guards)).Digits[0].Placements); got != want {
			t.Errorf("K%s has %d placements, want %d", guards, got, want)
		}
	}
}

func TestAPositionAndItsMirrorImageFindTheirEntry(t *testing.T) {
	l := NewLayout(MustParse("KRA-KPP"))
	for number := 0; number < l.Frames; number += 7 {
		frame := l.Frame(number)
		points := l.PointsOf(&frame)
		points[0] = board.Square(number % board.Squares)
		var mirrored Points
		for i, point := range points[:len(l.Pieces)] {
			mirrored[i] = point.Mirror()
		}
		entry := l.Entry(number, points[0])
		// A symmetrical first group keeps both images.
		isKeptTwice := l.Digits[0].Placements[frame.Placements[0]].Mirror == frame.Placements[0]
		if l.Locate(&points) != entry || !isKeptTwice && l.Locate(&mirrored) != entry {
			t.Fatalf("entry %d is located at %d and %d", entry, l.Locate(&points), l.Locate(&mirrored))
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("KRAABB-kaabb")
	f.Fuzz(func(t *testing.T, name string) {
		class, err := Parse(name)
		if err == nil && MustParse(class.String()) != class {
			t.Errorf("%q gives %s, which reads differently", name, class)
		}
	})
}
