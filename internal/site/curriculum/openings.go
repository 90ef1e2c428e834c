package curriculum

import "github.com/chuhe-xiangqi/chuhe/xiangqi"

// The positions from which several exercises go on.
const (
	screenHorses  = "start moves h2e2 h9g7 h0g2 i9h9 i0h0 b9c7"
	chariotAcross = screenHorses + " c3c4 g6g5 h0h6"
	earlyCapture  = "start moves h2e2 h7e7 e2e6"
)

func openingChapters() []Chapter {
	return []Chapter{
		chapter("chariots", xiangqi.Chariot,
			read("model", "start moves h2e2* h9g7 h0g2* i9h9 i0h0* b9c7"),
			choose("first", "start moves h2e2 h9g7 h0g2 i9h9", "i0h0"),
			choose("other-way", "start moves h2e2 h7e7 h0g2 h9g7 i0h0", "i9i8"),
			choose("post", screenHorses, "h0h4"),
			choose("second", screenHorses+" b0a2 g6g5 b2c2", "a9b9"),
		),
		chapter("time", xiangqi.Cannon,
			read("wanderer", "start moves h2e2 h7e7 e2e6* d9e8 b2e2 h9g7* e6e5 i9h9* h0g2 b9c7 b0c2 a9b9"),
			choose("gain", earlyCapture+" d9e8 b2e2", "h9g7|b9c7"),
			choose("trade", "start moves h2h9", "i9h9"),
			choose("wing", screenHorses+" c3c4 g6g5", "b0c2|b0a2"),
		),
		chapter("centre", xiangqi.General,
			choose("threat", "start moves h2e2", "h9g7|b9c7"),
			choose("ignored", "start moves h2e2 a6a5", "e2e6"),
			mate("bare", 1, "start moves h2e2 a6a5 e2e6 i6i5 b2b4 a9a7"),
			choose("check", earlyCapture, "d9e8|f9e8"),
			choose("wall", chariotAcross+" g7f5 b0c2", "c9e7|g9e7"),
		),
		chapter("horses", xiangqi.Horse,
			choose("blocked", screenHorses, "g3g4"),
			choose("answer", screenHorses+" g3g4", "c6c5"),
			choose("free", chariotAcross, "g7f5"),
			choose("theirs", chariotAcross+" h7i7", "h6g6"),
		),
		chapter("mistakes", xiangqi.Advisor,
			gain("greedy", "start moves h2e2 h9g7 e2e6", "g7e6"),
			gain("careless", "start moves h2e2 b7e7 h0g2 b9c7 i0h0 g6g5", "h0h7"),
			gain("unnoticed", screenHorses+" h0h4 h7i7 b0c2", "h9h4"),
			mate("bait", 1, "start moves c3c4 b7c7 f0e1 c6c5 c4c5"),
			best("ambush", chariotAcross+" h7i7 h6g6 i7i8 b0c2 i8g8", "g6f6"),
		),
		chapter("central-cannon", xiangqi.Cannon,
			choose("first", "start", "h2e2|b2e2"),
			choose("screen", "start moves h2e2 h9g7 h0g2 i9h9 i0h0", "b9c7"),
			read("screen-line", "start moves h2e2 h9g7 h0g2 i9h9 i0h0 b9c7* c3c4 g6g5 h0h6* h7i7 h6g6 i7i8*"),
			choose("sandwich", "start moves h2e2 b9c7 h0g2", "h7f7 i0h0 h9g7"),
			read("sandwich-line", "start moves h2e2 b9c7 h0g2 h7f7 i0h0 h9g7* b0c2 f7f2*"),
		),
		chapter("cannon-duels", xiangqi.Cannon,
			choose("same", "start moves h2e2", "h7e7"),
			read("same-line", "start moves h2e2 h7e7 h0g2 h9g7 i0h0* i9i8 b0c2 i8d8*"),
			choose("opposite", "start moves h2e2", "b7e7"),
			read("opposite-line", "start moves h2e2 b7e7 h0g2 h9i7 i0h0 i9h9* b0a2 b9c7 a0b0 a9b9*"),
		),
		chapter("quiet", xiangqi.Elephant,
			choose("solid", "start", "g0e2|c0e2"),
			read("solid-line", "start moves g0e2 h7e7 h0g2* h9g7 i0h0 i9h9 b0c2* g6g5 c3c4"),
			choose("flexible", "start", "c3c4|g3g4"),
			choose("reply", "start moves c3c4", "b7c7"),
			read("flexible-line", "start moves c3c4 b7c7 h2e2* c9e7 b0a2* i9i8 a0b0"),
		),
		chapter("palace-cannons", xiangqi.Advisor,
			choose("near", "start", "h2f2|b2d2"),
			read("near-line", "start moves h2f2 h7e7 h0g2* h9g7 b0c2* i9h9 c3c4"),
			choose("far", "start", "h2d2|b2f2"),
			read("far-line", "start moves h2d2* h9g7 h0g2 g6g5 i0h0* i9h9 h0h4"),
		),
	}
}
