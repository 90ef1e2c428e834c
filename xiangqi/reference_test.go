package xiangqi_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// This file judges laps slowly and literally, as docs/rules.md words it, and
// shares only single moves with the arbiter.

// captures lists the legal captures of a side, whoever is to move.
func captures(p xiangqi.Position, by xiangqi.Color) (moves []xiangqi.Move) {
	for _, threat := range p.Threats(by) {
		moves = append(moves, xiangqi.Move{From: threat.Attacker, To: threat.Victim})
	}
	return moves
}

// threatsTo lists the pieces that threaten the one on victim. Nobody is in check.
func threatsTo(p xiangqi.Position, victim xiangqi.Square) (attackers []xiangqi.Square) {
	prey := p.At(victim)
	atHome := (victim.Rank() < 5) == (prey.Color() == xiangqi.Red)
	if prey.Kind() == xiangqi.Soldier && atHome {
		return nil
	}
	for _, threat := range p.Threats(prey.Color().Other()) {
		kind := p.At(threat.Attacker).Kind()
		if threat.Victim != victim || kind == xiangqi.General || kind == xiangqi.Soldier {
			continue
		}
		weaker := prey.Kind() == xiangqi.Chariot && (kind == xiangqi.Horse || kind == xiangqi.Cannon)
		reply := xiangqi.Move{From: victim, To: threat.Attacker}
		exchange := kind == prey.Kind() && slices.Contains(captures(p, prey.Color()), reply)
		if weaker || !threat.Protected && !exchange {
			attackers = append(attackers, threat.Attacker)
		}
	}
	return attackers
}

// chaseRank follows the piece that starts on victim through a lap of positions.
func chaseRank(line []xiangqi.Position, moves []xiangqi.Move, victim xiangqi.Square) int {
	rank, prey := 1, line[0].At(victim).Color()
	for i, move := range moves {
		before, after := line[i], line[i+1]
		if before.Turn() == prey {
			if move.From == victim {
				victim = move.To
			}
			continue
		}
		attackers := threatsTo(after, victim)
		if after.InCheck() || len(attackers) == 0 || len(threatsTo(before, victim)) > 0 {
			return 0
		}
		for _, attacker := range attackers {
			if attacker == move.To {
				attacker = move.From
			}
			if !before.IsLegal(xiangqi.Move{From: attacker, To: victim}) {
				rank = 2
			}
		}
	}
	return rank
}

func offenceRank(line []xiangqi.Position, moves []xiangqi.Move, side xiangqi.Color) (rank int) {
	unchecked := func(p xiangqi.Position) bool { return p.Turn() != side && !p.InCheck() }
	if !slices.ContainsFunc(line[1:], unchecked) {
		return 3
	}
	for square := range xiangqi.Square(xiangqi.Squares) {
		if piece := line[0].At(square); piece != xiangqi.NoPiece && piece.Color() != side {
			rank = max(rank, chaseRank(line, moves, square))
		}
	}
	return rank
}

// randomLap tries to have each side make a move and take it back.
func randomLap(random *rand.Rand, start xiangqi.Position) (line []xiangqi.Position, moves []xiangqi.Move) {
	line = append(line, start)
	for i := range 4 {
		var move xiangqi.Move
		if legal := line[i].LegalMoves(); i < 2 && len(legal) > 0 {
			move = legal[random.IntN(len(legal))]
		} else if i >= 2 {
			move = xiangqi.Move{From: moves[i-2].To, To: moves[i-2].From}
		}
		next, err := line[i].Play(move)
		if err != nil || line[i].At(move.To) != xiangqi.NoPiece {
			return nil, nil
		}
		line, moves = append(line, next), append(moves, move)
	}
	return line, moves
}

func TestRandomLapsAreJudgedAsTheRulesRead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	seen := map[xiangqi.Reason]int{}
	position := xiangqi.Start()
	for range 20_000 {
		legal := position.LegalMoves()
		if len(legal) == 0 || position.MoveNumber() > 45 {
			position = xiangqi.Start()
			continue
		}
		position, _ = position.Play(legal[random.IntN(len(legal))])
		line, moves := randomLap(random, position)
		if line == nil {
			continue
		}
		want := xiangqi.Draw
		if red, black := offenceRank(line, moves, xiangqi.Red), offenceRank(line, moves, xiangqi.Black); red > black {
			want = xiangqi.BlackWins
		} else if black > red {
			want = xiangqi.RedWins
		}
		game := xiangqi.NewGame(position, xiangqi.Rules{MoveLimit: -1})
		for _, move := range slices.Repeat(moves, 2) {
			if err := game.Replay(move); err != nil {
				t.Fatal(err)
			}
		}
		verdict := game.Verdict()
		if seen[verdict.Reason]++; verdict.Result != want {
			t.Fatalf("%v, then %v twice: want %s, got: %v", position, moves, want, verdict)
		}
	}
	t.Log(seen)
	if seen[xiangqi.PerpetualChase] == 0 || seen[xiangqi.PerpetualCheck] == 0 {
		t.Errorf("the laps did not cover both offences: %v", seen)
	}
}
