package drill

import (
	"sync"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/learn"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// Chapters returns the drills by their chief attacker. Callers must not change them.
var Chapters = sync.OnceValue(func() []Chapter {
	return []Chapter{
		{xiangqi.Soldier, soldierDrills()},
		{xiangqi.Horse, horseDrills()},
		{xiangqi.Cannon, cannonDrills()},
		{xiangqi.Chariot, chariotDrills()},
	}
})

// The parts of the books' descriptions. Mirror images are left out, since positions are mirrored afterwards.
var (
	redGeneral  = within("Kd0 Kf1")
	redAdvisor  = oneOf("Ad0", "Af0", "Ae1", "Ad2", "Af2")
	highSoldier = within("Pa5 Pi6")
	lowSoldier  = within("Pb7 Ph8")
	lastSoldier = within("Pa9 Pi9")
	horse       = within("Na2 Ni7")
	cannon      = within("Ca0 Ci6")
	chariot     = within("Ra0 Ri6")

	blackGeneral = within("kd7 kf9")
	oneAdvisor   = oneOf("ad9", "af9", "ae8", "ad7", "af7")
	twoAdvisors  = oneOf("ae8 ad9", "ae8 af9", "ae8 ad7", "ae8 af7")
	oneElephant  = oneOf("bc9", "bg9", "ba7", "be7", "bi7", "bc5", "bg5")
	twoElephants = oneOf("be7 bc9", "be7 bg9", "be7 bc5", "be7 bg5")
	// fullGuard has the general at home, and each pair of guards protecting one another.
	fullGuard = oneOf("ke9 ae8 af9 be7 bc9", "ke9 ae8 af9 be7 bg9", "ke9 ae8 af9 be7 bc5", "ke9 ae8 af9 be7 bg5")
)

func soldierDrills() []Drill {
	return []Drill{
		win("high-soldier", "KP-K", setup{redGeneral, highSoldier, blackGeneral},
			won("Kd0 Pe5 ke9", "e5e6 e9e8 d0e0 e8d8 e6d6 d8d9 d6d7"),
			won("Ke0 Pd6 kd8", "e0e1 d8d9 d6d7"),
		),
		dead("last-rank-soldier", "KP-K", setup{redGeneral, lastSoldier, blackGeneral},
			reach("Ke0 Pg9 kd8", "g9"),
		),
		draw("soldier-v-advisor", "KP-KA", setup{redGeneral, highSoldier, within("kd8 kf9"), oneOf("ae8", "ad9", "af9")},
			only(held("Ke0 Pe7 kd8 ae8", "e8f9")),
			only(won("Ke0 Pe7 kd8 ad9", "e0e1 d9e8 e7e8")),
		),
		win("soldiers-v-advisors", "KPP-KAA", setup{redGeneral, highSoldier, lowSoldier, blackGeneral, twoAdvisors},
			won("Ke0 Pe6 Pg8 ke9 ae8 ad9", "g8f8 e8f9 e6e7 d9e8 e7e8 f9e8 f8e8 e9d9 e0f0"),
			won("Kd0 Pd6 Pf8 ke9 ae8 ad9", "d0e0"),
		),
		win("soldiers-v-elephants", "KPP-KBB", setup{redGeneral, highSoldier, lowSoldier, blackGeneral, twoElephants},
			won("Ke0 Pc6 Pf8 ke9 be7 bg9", "c6d6 g9i7 d6d7 i7g5 d7d8 g5i7 e0d0 e7c5 d8e8"),
		),
		draw("soldiers-v-advisor-elephant", "KPP-KAB",
			setup{redGeneral, highSoldier, highSoldier, within("kd9 kf9"), oneOf("ae8"), oneElephant},
			only(held("Ke0 Pg7 Pc8 ke9 ae8 be7", "e9d9")),
			only(won("Ke0 Pg7 Pc8 ke9 ae8 be7", "c8d8 e7c5 g7f7 c5a7 f7f8 a7c5 d8e8 e9d9 f8f9 c5a7 f9e9")),
		),
		win("soldiers-v-full-guard", "KPPP-KAABB",
			setup{redGeneral, highSoldier, highSoldier, highSoldier, blackGeneral, twoAdvisors, twoElephants},
			won("Ke0 Pd8 Pf8 Pe6 ke9 ae8 af9 be7 bc9", "e6e7 c9a7 e7f7 a7c5 f8f9 e9f9 d8e8 c5a7 f7f8"),
			held("Ke0 Pe6 Pg6 Pa9 ke9 ae8 af9 be7 bc9", ""),
		),
	}
}

func horseDrills() []Drill {
	return []Drill{
		win("horse-v-advisor", "KN-KA", setup{redGeneral, horse, blackGeneral, oneAdvisor},
			won("Ke0 Nc7 kd8 af7", "e0e1 d8d7 c7b5 f7e8 b5d6"),
			won("Ke1 Nd6 kd7 ad9", "d6b7 d9e8 b7c9 d7d8 c9e8"),
		),
		draw("horse-v-elephant", "KN-KB", setup{redGeneral, horse, within("kd8 ke9"), oneOf("be7", "bg5", "bg9", "bi7")},
			only(held("Ke0 Ng4 kd9 bc9", "c9e7")),
			won("Ke0 Nf6 kd8 bc9", "f6e8 c9a7 e8d6 a7c5 d6b7 d8d7 b7c5"),
		),
		win("horse-last-rank-soldier", "KNP-KAB", setup{redGeneral, horse, lastSoldier, blackGeneral, oneAdvisor, oneElephant},
			only(won("Ke0 Nd6 Pg9 kd9 ae8 be7", "g9h9")),
			won("Kd0 Ng6 Pe9 ke8 af7 bg5", "e9d9 g5e7 d0e0 e8d8 g6e7"),
		),
		win("horse-soldier-v-three-guards", "KNP-KAAB",
			setup{redGeneral, horse, highSoldier, blackGeneral, twoAdvisors, oneElephant},
			won("Kf0 Nb7 Pe6 ke9 ae8 ad7 ba7", "e6d6 e9d9 f0e0 d9e9 d6d7"),
		),
		draw("horse-soldier-v-full-guard", "KNP-KAABB", setup{redGeneral, within("Na2 Ni5"), highSoldier, fullGuard},
			won("Kf0 Nh6 Pc6 ke9 ae8 ad9 be7 bc9", "h6g8"),
			only(held("Kd0 Nh6 Pc7 ke9 ae8 af9 be7 bi7", "e8d9")),
		),
		win("horses-v-full-guard", "KNN-KAABB", setup{redGeneral, horse, horse, blackGeneral, twoAdvisors, twoElephants},
			won("Ke0 Ng6 Ne4 ke9 ad9 af7 bc9 bc5", "g6e5 c5a7 e5f7"),
			won("Kd0 Na4 Ng7 ke9 ba7 bc5", "a4b6 c5e7 b6c8"),
		),
	}
}

func cannonDrills() []Drill {
	return []Drill{
		dead("lone-cannon", "KC-K", setup{redGeneral, cannon, blackGeneral},
			held("Kd0 Ce4 ke9", ""),
		),
		win("cannon-advisor-v-advisors", "KCA-KAA", setup{redGeneral, cannon, redAdvisor, blackGeneral, twoAdvisors},
			won("Ke0 Af2 Ce1 kf9 af7 ad7", "e1f1 d7e8 f1f0 f9e9 f0f7"),
			won("Ke2 Ae1 Cf0 kd8", "f0d0 d8d7 e1d2"),
		),
		draw("cannons-v-elephants", "KCC-KBB", setup{redGeneral, cannon, cannon, within("ke8 ke9"), twoElephants},
			only(held("Ke1 Ce0 Cb4 kd8 be7 bc9", "d8e8")),
			only(won("Ke1 Ce0 Cb4 kd8 be7 bc9", "e0e7")),
		),
		win("cannons-advisor-v-full-guard", "KCCA-KAABB",
			setup{redGeneral, cannon, cannon, redAdvisor, blackGeneral, twoAdvisors, twoElephants},
			won("Ke1 Af2 Ce0 Cf0 ke9 ae8 ad9 be7 bg9", "f0i0 e7c5 e0b0 c5a7 b0b9 a7c9 i0e0 g9i7 e0e8"),
		),
	}
}

func chariotDrills() []Drill {
	return []Drill{
		win("chariot-v-three-guards", "KR-KAAB", setup{redGeneral, chariot, blackGeneral, twoAdvisors, oneElephant},
			won("Ke0 Rb4 ke9 ae8 ad9 be7", "b4b7 e7c5 b7f7 c5a7 f7a7"),
			won("Ke0 Ra7 kf9 ae8 ad9", "a7g7 f9f8 g7g9 e8d7 g9d9"),
		),
		draw("chariot-v-full-guard", "KR-KAABB", setup{redGeneral, chariot, fullGuard},
			held("Ke0 Rc6 ke9 ae8 af9 be7 bc9", "e9d9 c6d6 d9e9"),
			only(won("Kf0 Rh4 ke9 ae8 ad9 be7 bc9", "h4h9 e8f9 h9f9")),
		),
		win("chariot-v-horse-advisors", "KR-KNAA", setup{redGeneral, chariot, blackGeneral, within("na5 ni9"), twoAdvisors},
			won("Ke0 Rb4 ke9 ae8 af9 nc7", "b4b7 c7e6 b7b9 e8d9 b9b6 d9e8 b6e6"),
		),
		draw("chariot-v-horse-elephants", "KR-KNBB", setup{redGeneral, chariot, within("kd8 kf9"), oneOf("ne7 bg5 bi7")},
			held("Ke0 Rb4 ke9 ne7 bg5 bi7", "e9e8 b4b8 e8e9"),
			won("Ke0 Rb4 ke9 be7 bg9 ne6", "b4b9 e9e8 b9b6 e6f4 b6b8 e8e9 b8b9 e9e8 b9g9"),
		),
		draw("chariot-v-cannon-advisors", "KR-KCAA",
			setup{redGeneral, chariot, within("kd8 kd9"), within("cc7 ci7"), oneOf("ae8 af9")},
			held("Ke0 Ra4 kd8 ae8 af9 cd7", "d8d9 a4a9 d9d8"),
			only(held("Ke0 Rg4 kd8 ae8 ad9 cb8", "b8b7")),
		),
		// The book's win needs the centre file. The defender's chariot guards its general's file.
		win("chariot-cannon-v-chariot", "KRC-KR",
			setup{within("Ke0 Ke1"), within("Re2 Re6"), within("Ca0 Ci9"), within("kd7 kd9"), within("rd2 rd7")},
			won("Ke0 Re4 Cb9 kd8 rd5", "e4e8 d8d9 e8e9 d9d8 b9d9 d5a5 e9e2"),
			held("Kd0 Rd3 Cb2 ke9 re5", ""),
		),
	}
}

func win(id, class string, s setup, diagrams ...Diagram) Drill {
	return Drill{ID: id, Class: material.MustParse(class), Book: endgame.Win, setup: s, Diagrams: diagrams}
}

func draw(id, class string, s setup, diagrams ...Diagram) Drill {
	d := win(id, class, s, diagrams...)
	d.Book = endgame.Draw
	return d
}

func dead(id, class string, s setup, diagrams ...Diagram) Drill {
	d := draw(id, class, s, diagrams...)
	d.Dead = true
	return d
}

// won is a position that Red wins, with Red to move.
func won(pieces, line string) Diagram {
	return Diagram{Example: learn.Replayed(xiangqi.Red, pieces, line), Result: endgame.Win}
}

// held is a position that Black draws, with Black to move.
func held(pieces, line string) Diagram {
	return Diagram{Example: learn.Replayed(xiangqi.Black, pieces, line), Result: endgame.Draw}
}

func only(d Diagram) Diagram {
	d.Only = true
	return d
}

// reach is a draw that marks all the points to which one piece can ever go.
func reach(pieces, point string) Diagram {
	d := held(pieces, "")
	d.Focus, d.ShowReach = []xiangqi.Square{learn.Pieces("P" + point)[0].Square}, true
	return d
}
