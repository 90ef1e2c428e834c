package gameapi

import (
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

const defaultLevel = 3

// TimeControl is a live clock, given by initial, or a number of days per move.
type TimeControl struct {
	Initial   int `json:"initial,omitempty" minimum:"0" maximum:"21600" doc:"Seconds for each side's whole game"`
	Increment int `json:"increment,omitempty" minimum:"0" maximum:"600" doc:"Seconds added after each move"`
	MoveLimit int `json:"moveLimit,omitempty" minimum:"0" maximum:"3600" doc:"The most seconds that one move may take"`
	Days      int `json:"days,omitempty" minimum:"0" maximum:"30" doc:"Days for each move of a turn-based game"`
}

// Value returns the time control; nil means untimed.
func (t *TimeControl) Value() game.TimeControl {
	if t == nil {
		return game.TimeControl{}
	}
	return game.TimeControl{
		Initial:   time.Duration(t.Initial) * time.Second,
		Increment: time.Duration(t.Increment) * time.Second,
		MoveLimit: time.Duration(t.MoveLimit) * time.Second,
		Days:      t.Days,
	}
}

// TimeControlOf is the reverse of TimeControl.Value.
func TimeControlOf(t game.TimeControl) *TimeControl {
	if !t.Timed() {
		return nil
	}
	return &TimeControl{
		Initial:   int(t.Initial.Seconds()),
		Increment: int(t.Increment.Seconds()),
		MoveLimit: int(t.MoveLimit.Seconds()),
		Days:      t.Days,
	}
}

// RuleSet is a xiangqi.RuleSet that a client chooses.
type RuleSet xiangqi.RuleSet

// TransformSchema lists the rule sets, which an enum tag could only spell by hand.
func (RuleSet) TransformSchema(_ huma.Registry, schema *huma.Schema) *huma.Schema {
	for _, set := range xiangqi.RuleSets() {
		schema.Enum = append(schema.Enum, string(set))
	}
	return schema
}

// NewGame is a request for a casual game.
type NewGame struct {
	Opponent      game.Opponent `json:"opponent" enum:"friend,computer,self" doc:"A friend joins by link; self is two at one screen"`
	Side          string        `json:"side,omitempty" enum:"red,black,random" default:"random"`
	Level         *int          `json:"level,omitempty" minimum:"1" maximum:"10" doc:"The computer's level; 3 by default"`
	FullStrength  bool          `json:"fullStrength,omitempty" doc:"Play Chuhe's engine at full strength, whatever the level"`
	Engine        string        `json:"engine,omitempty" maxLength:"64" doc:"Play an external engine, by its name under /engines, whatever the level"`
	Rules         RuleSet       `json:"rules,omitempty" default:"wxf"`
	FEN           string        `json:"fen,omitempty" maxLength:"2000" doc:"The starting position"`
	Handicap      game.Handicap `json:"handicap,omitempty" enum:"left-horse,right-horse,both-horses,both-advisors,both-elephants,advisors-elephants,five-soldiers,nine-pieces,cannon,chariot"`
	HandicapGiver string        `json:"handicapGiver,omitempty" enum:"red,black" doc:"Who gives the odds and moves first; by default the opponent, or Red at one screen"`
	Clock         *TimeControl  `json:"clock,omitempty" doc:"The game is untimed without it"`
}

// ChooseSide returns the side named "red" or "black", and for any other name
// one at random.
func ChooseSide(name string) xiangqi.Color {
	for _, side := range game.Sides {
		if name == side.String() {
			return side
		}
	}
	return game.Sides[rand.IntN(len(game.Sides))]
}

// terms returns the game that a user on the given side asks for.
func (n *NewGame) terms(side xiangqi.Color) (terms game.Terms, err error) {
	terms = game.Standard()
	terms.Opponent, terms.Time, terms.Handicap = n.Opponent, n.Clock.Value(), n.Handicap
	terms.Rules = xiangqi.RuleSet(n.Rules)
	terms.Engine = n.Engine
	unlimited := n.FullStrength || n.Engine != ""
	if n.Opponent == game.Computer && !unlimited {
		terms.Level = defaultLevel
		if n.Level != nil {
			terms.Level = *n.Level
		}
	}
	switch {
	case unlimited && n.Opponent != game.Computer:
		err = server.Refuse(http.StatusUnprocessableEntity, "engines.engine-needs-computer")
	case n.FEN != "" && n.Handicap != "":
		err = server.Refuse(http.StatusUnprocessableEntity, "problem.position-and-handicap")
	case n.FEN != "":
		terms.Start, err = xiangqi.ParseFEN(n.FEN)
	case n.Handicap != "":
		terms.Start, err = n.Handicap.Position(n.giver(side))
	}
	return terms, err
}

func (n *NewGame) giver(side xiangqi.Color) xiangqi.Color {
	switch {
	case n.HandicapGiver != "":
		return ChooseSide(n.HandicapGiver)
	case n.Opponent == game.Self:
		return xiangqi.Red
	default:
		return side.Other()
	}
}
