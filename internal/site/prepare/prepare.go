// Package prepare sums up one player's games for somebody who is about to meet
// them: what they play with each colour, and where they score badly.
package prepare

import (
	"cmp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library"
	"github.com/chuhe-xiangqi/chuhe/internal/text/ecco"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Results counts games as the player saw them. Games includes those with no result.
type Results struct {
	Games, Wins, Draws, Losses int
}

// Finished returns the number of games that have a result.
func (r Results) Finished() int { return r.Wins + r.Draws + r.Losses }

// Score returns the player's share of the points, from 0 to 1. It is 0 without a result.
func (r Results) Score() float64 {
	return (float64(r.Wins) + float64(r.Draws)/2) / float64(max(r.Finished(), 1))
}

func (r Results) plus(other Results) Results {
	return Results{r.Games + other.Games, r.Wins + other.Wins, r.Draws + other.Draws, r.Losses + other.Losses}
}

// Outcome is how a game ended for the player. It is empty if that is not known.
type Outcome string

// The outcomes.
const (
	Win  Outcome = "win"
	Draw Outcome = "draw"
	Loss Outcome = "loss"
)

// OutcomeOf returns how a game ended for its player.
func OutcomeOf(game library.PlayedGame) Outcome {
	switch {
	case game.Result == xiangqi.Ongoing:
		return ""
	case game.Result == xiangqi.Draw:
		return Draw
	case (game.Result == xiangqi.RedWins) == (game.Side == xiangqi.Red):
		return Win
	default:
		return Loss
	}
}

var oneGame = map[Outcome]Results{
	"":   {Games: 1},
	Win:  {Games: 1, Wins: 1},
	Draw: {Games: 1, Draws: 1},
	Loss: {Games: 1, Losses: 1},
}

// Opening is how a player has fared in a family, or under one code.
type Opening struct {
	Codes Codes
	Results
	// Members are a family's single codes, the most played first.
	Members []Opening
}

// Colour is what a player does with one colour.
type Colour struct {
	Results
	Families []Opening // the most played first
	// Unclassified counts the games from a set position, which have no code.
	Unclassified int
	WeakSpots    []Opening // the surest first
}

// Summarise sums up the games in which the player had a colour.
func Summarise(games []library.PlayedGame, side xiangqi.Color) Colour {
	var colour Colour
	byCode := map[ecco.Code]Results{}
	for _, game := range games {
		if game.Side == side || game.BothSides {
			results := oneGame[OutcomeOf(game)]
			colour.Results = colour.plus(results)
			byCode[game.ECCO] = byCode[game.ECCO].plus(results)
		}
	}
	colour.Unclassified = byCode[""].Games
	for _, codes := range families {
		family := Opening{Codes: codes}
		for code, results := range byCode {
			if codes.hold(code) {
				family.Results = family.plus(results)
				family.Members = append(family.Members, Opening{Codes: single(code), Results: results})
			}
		}
		if family.Games > 0 {
			slices.SortFunc(family.Members, mostPlayedFirst)
			colour.Families = append(colour.Families, family)
		}
	}
	slices.SortFunc(colour.Families, mostPlayedFirst)
	colour.WeakSpots = weakSpots(colour.Families, colour.Results)
	return colour
}

func mostPlayedFirst(a, b Opening) int {
	return cmp.Or(cmp.Compare(b.Games, a.Games), cmp.Compare(a.Codes.First, b.Codes.First))
}
