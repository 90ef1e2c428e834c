package search

import "reflect"

// constants are the numbers that matches can improve. Margins are in
// centipawns, reductions in 1/onePly of a ply, and merits on the scale of a tally.
type constants struct {
	AspirationMargin, ImprovingMargin int

	ReverseFutilityDepth, ReverseFutilityBase, ReverseFutilityPerDepth int
	RazorDepth, RazorBase, RazorPerDepth                               int

	NullFromDepth, NullMargin, NullMarginPerDepth int
	NullReduction, NullReductionPerDepth          int
	NullReductionPerCentipawn                     int

	ProbCutFromDepth, ProbCutMargin, StoredProbCutMargin int

	// The late-move limit is in sixteenths of a move.
	LateMoveBase, LateMovePerDepthSquared         int
	FutilityDepth, FutilityBase, FutilityPerDepth int
	CaptureFutilityDepth, CaptureFutilityPerDepth int
	MeritPruningDepth, MeritPruningPerDepth       int
	QuietExchangeMargin, CaptureExchangeMargin    int
	// Both reliefs by merit are for each onePly of it. This one spares a move from pruning.
	MeritDepthRelief int

	// The singular margin is in sixteenths of a centipawn.
	SingularFromDepth, SingularMarginPerDepth, DoubleExtensionMargin int
	CheckExtensionMoves                                              int

	LateReductionBase, LateReductionGrowth                     int
	WorseningReduction, CutNodeReduction, BusyChildReduction   int
	UnsafeReduction, StoredCaptureReduction                    int
	PVRelief, CheckRelief, CaptureRelief, KillerRelief         int
	MeritRelief                                                int
	DeeperMargin, ShallowerMargin, HindsightMargin             int
	HistoryBonusPerDepth, HistoryBonusOffset, HistoryBonusMost int
	// The first is per centipawn, and the others are per cent of the usual bonus.
	EvalGainBonus, FailLowBonus, StoredCutoffBonus int

	GoodCaptureMargin, VictimWeight      int
	SafeCheckMerit, DangerMeritPerValue  int
	DeltaMargin, QuiescenceCheckMargin   int
	CorrectionWeight, ProverLevelDivisor int
}

var tuned = constants{
	AspirationMargin: 13,
	ImprovingMargin:  30,

	ReverseFutilityDepth:    8,
	ReverseFutilityBase:     14,
	ReverseFutilityPerDepth: 48,
	RazorDepth:              3,
	RazorBase:               154,
	RazorPerDepth:           195,

	NullFromDepth:             3,
	NullMargin:                120,
	NullMarginPerDepth:        20,
	NullReduction:             4901,
	NullReductionPerDepth:     338,
	NullReductionPerCentipawn: 5,

	ProbCutFromDepth:    5,
	ProbCutMargin:       187,
	StoredProbCutMargin: 304,

	LateMoveBase:            63,
	LateMovePerDepthSquared: 18,
	FutilityDepth:           7,
	FutilityBase:            93,
	FutilityPerDepth:        89,
	CaptureFutilityDepth:    5,
	CaptureFutilityPerDepth: 149,
	MeritPruningDepth:       4,
	MeritPruningPerDepth:    4533,
	MeritDepthRelief:        256,
	QuietExchangeMargin:     23,
	CaptureExchangeMargin:   130,

	SingularFromDepth:      5,
	SingularMarginPerDepth: 15,
	DoubleExtensionMargin:  17,
	CheckExtensionMoves:    4,

	LateReductionBase:      922,
	LateReductionGrowth:    425,
	WorseningReduction:     971,
	CutNodeReduction:       1046,
	BusyChildReduction:     1005,
	UnsafeReduction:        981,
	StoredCaptureReduction: 1067,
	PVRelief:               950,
	CheckRelief:            995,
	CaptureRelief:          1162,
	KillerRelief:           910,
	MeritRelief:            79,
	DeeperMargin:           50,
	ShallowerMargin:        8,
	HindsightMargin:        65,

	HistoryBonusPerDepth: 288,
	HistoryBonusOffset:   92,
	HistoryBonusMost:     1948,
	EvalGainBonus:        7,
	FailLowBonus:         79,
	StoredCutoffBonus:    79,

	GoodCaptureMargin:     26,
	VictimWeight:          26,
	SafeCheckMerit:        9021,
	DangerMeritPerValue:   18,
	DeltaMargin:           199,
	QuiescenceCheckMargin: 145,
	CorrectionWeight:      48,
	ProverLevelDivisor:    16,
}

// Constants returns the search's constants by name, for the tuning build. They
// are shared by every searcher, and may be changed only while none runs.
func Constants() map[string]*int {
	byName := map[string]*int{}
	for field, value := range reflect.ValueOf(&tuned).Elem().Fields() {
		byName[field.Name] = value.Addr().Interface().(*int)
	}
	return byName
}
