package review

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// playedGame has the engine play itself at a level until a game lasts so many
// plies, and returns those.
func playedGame(b *testing.B, seeds *rand.Rand, level, plies int) *xiangqi.Game {
	player := engine.New(engine.Options{})
	game := xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
	for game.Ply() < plies {
		result, err := player.Search(b.Context(), game, engine.Limits{Level: level, Seed: seeds.Uint64()})
		if err != nil {
			b.Fatal(err)
		}
		if err := game.Play(result.Move); err != nil {
			b.Fatal(err)
		}
		if game.Verdict().Result != xiangqi.Ongoing {
			game = xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{})
		}
	}
	return game
}

// BenchmarkReview reviews 80-ply games on one engine, as the site does. They are
// weak games, which cost the most, since each doubtful move is searched again.
func BenchmarkReview(b *testing.B) {
	const level, plies = 4, 80
	seeds, engines := rand.New(rand.NewPCG(1, 1)), enginepool.New(1).BuiltIn()
	for b.Loop() {
		b.StopTimer()
		game := playedGame(b, seeds, level, plies)
		b.StartTimer()
		if _, err := Game(b.Context(), engines, nil, game, DefaultNodes, func(int) {}); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkPlantedBlunders reports how the review judges a move that puts a
// chariot, horse or cannon where it is taken for nothing, in an even game. The
// move is chosen by the rules alone, so it may be a playable sacrifice.
func BenchmarkPlantedBlunders(b *testing.B) {
	const level, earliest, span = 6, 10, 30
	seeds, judge := rand.New(rand.NewPCG(2, 2)), engine.New(engine.Options{})
	var planted, blunders, graded, explained float64
	for b.Loop() {
		for tried := false; !tried; {
			game := playedGame(b, seeds, level, earliest+seeds.IntN(span))
			gifts := giftsIn(game.Position())
			if len(gifts) == 0 {
				continue
			}
			finding, err := examine(b.Context(), judge, game, gifts[seeds.IntN(len(gifts))], DefaultNodes)
			if err != nil {
				b.Fatal(err)
			}
			if tried = finding.Best.Chance() > 0.35 && finding.Best.Chance() < 0.65; !tried {
				continue
			}
			planted++
			if finding.Grade() == Blunder {
				blunders++
			}
			if finding.Grade() != "" {
				graded++
			}
			if cause := finding.Reason(game.Position()).Cause; cause != "" {
				explained++
			}
		}
	}
	b.ReportMetric(100*blunders/planted, "%blunder")
	b.ReportMetric(100*graded/planted, "%graded")
	b.ReportMetric(100*explained/planted, "%explained")
}

func giftsIn(position xiangqi.Position) []xiangqi.Move {
	return slices.DeleteFunc(position.LegalMoves(), func(move xiangqi.Move) bool {
		after, _ := position.Play(move)
		free := slices.ContainsFunc(after.Threats(after.Turn()), func(threat xiangqi.Threat) bool {
			return threat.Victim == move.To && !threat.Protected
		})
		quiet := position.At(move.To) == xiangqi.NoPiece
		return !free || !quiet || worth[position.At(move.From).Kind()] < worth[xiangqi.Horse]
	})
}
