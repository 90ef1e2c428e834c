package nnue

import (
	"fmt"
	"strconv"
	"strings"
)

// Shape is the size of a network, and which optional parts it has.
type Shape struct {
	// Width is the number of units for each side. The relations feed the first
	// Related of those of the side to move.
	Width, Related uint16
	// Second is the number of units in the second hidden layer, if there is one.
	Second uint16
	// Generals gives each side a set of placement weights for each place of its
	// general, and mirrors the board so that the general is never on the right.
	Generals bool
	// Material adds the balance of pieces straight to the output.
	Material bool
	// Tactics and Formation add those groups of relations.
	Tactics, Formation bool
}

const (
	// Tile is the number of units that the assembly handles at a time.
	Tile = 64

	maxWidth  = 2048
	maxSecond = 16
)

func (s Shape) validate() error {
	switch {
	case s.Width == 0 || s.Width > maxWidth || s.Width%Tile != 0:
		return fmt.Errorf("the width %d is not a multiple of %d up to %d", s.Width, Tile, maxWidth)
	case s.Related == 0 || s.Related > s.Width || s.Related%Tile != 0:
		return fmt.Errorf("the %d related units are not a multiple of %d up to the width", s.Related, Tile)
	case s.Second > maxSecond:
		return fmt.Errorf("the second layer has %d units, and may have %d", s.Second, maxSecond)
	}
	return nil
}

// shapePart is a word in the text of a shape: a size or a switch.
type shapePart struct {
	name string
	size *uint16
	isOn *bool
}

func (s *Shape) parts() []shapePart {
	return []shapePart{
		{name: "width", size: &s.Width},
		{name: "related", size: &s.Related},
		{name: "second", size: &s.Second},
		{name: "generals", isOn: &s.Generals},
		{name: "material", isOn: &s.Material},
		{name: "tactics", isOn: &s.Tactics},
		{name: "formation", isOn: &s.Formation},
	}
}

// String returns what UnmarshalText reads.
func (s Shape) String() string {
	var words []string
	for _, part := range s.parts() {
		if part.size != nil && *part.size > 0 {
			words = append(words, fmt.Sprintf("%s=%d", part.name, *part.size))
		} else if part.isOn != nil && *part.isOn {
			words = append(words, part.name)
		}
	}
	return strings.Join(words, ",")
}

// UnmarshalText reads a list such as "width=512,related=64,material".
func (s *Shape) UnmarshalText(text []byte) error {
	*s = Shape{}
	for word := range strings.SplitSeq(string(text), ",") {
		if !s.set(strings.TrimSpace(word)) {
			return fmt.Errorf("%.40q is none of width=N, related=N, second=N, generals, material, tactics and formation", word)
		}
	}
	return s.validate()
}

func (s *Shape) set(word string) bool {
	for _, part := range s.parts() {
		if part.isOn != nil && word == part.name {
			*part.isOn = true
			return true
		}
		if digits, found := strings.CutPrefix(word, part.name+"="); found && part.size != nil {
			size, err := strconv.ParseUint(digits, 10, 16)
			*part.size = uint16(size)
			return err == nil
		}
	}
	return false
}
