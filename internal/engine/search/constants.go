package search

import "reflect"

// constants are the numbers that matches can improve. Margins are in
// centipawns, reductions in 1/onePly of a ply, and merits on the scale of a tally.
type constants struct {
	AspirationMargin int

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

	// The singular margin is in sixteenths of a centipawn.
	SingularFromDepth, SingularMarginPerDepth, DoubleExtensionMargin int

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
	AspirationMargin: 12,

	ReverseFutilityDepth:    8,
	ReverseFutilityBase:     15,
	ReverseFutilityPerDepth: 65,
	RazorDepth:              3,
	RazorBase:               150,
	RazorPerDepth:           200,

	NullFromDepth:             3,
	NullMargin:                120,
	NullMarginPerDepth:        20,
	NullReduction:             4096,
	NullReductionPerDepth:     342,
	NullReductionPerCentipawn: 5,

	ProbCutFromDepth:    5,
	ProbCutMargin:       160,
	StoredProbCutMargin: 300,

	LateMoveBase:            64,
	LateMovePerDepthSquared: 16,
	FutilityDepth:           7,
	FutilityBase:            100,
	FutilityPerDepth:        90,
	CaptureFutilityDepth:    5,
	CaptureFutilityPerDepth: 150,
	MeritPruningDepth:       4,
	MeritPruningPerDepth:    3500,
	QuietExchangeMargin:     22,
	CaptureExchangeMargin:   110,

	SingularFromDepth:      6,
	SingularMarginPerDepth: 16,
	DoubleExtensionMargin:  16,

	LateReductionBase:      819,
	LateReductionGrowth:    427,
	WorseningReduction:     1024,
	CutNodeReduction:       1024,
	BusyChildReduction:     1024,
	UnsafeReduction:        1024,
	StoredCaptureReduction: 1024,
	PVRelief:               1024,
	CheckRelief:            1024,
	CaptureRelief:          1024,
	KillerRelief:           1024,
	MeritRelief:            102,
	DeeperMargin:           45,
	ShallowerMargin:        8,
	HindsightMargin:        70,

	HistoryBonusPerDepth: 220,
	HistoryBonusOffset:   100,
	HistoryBonusMost:     2000,
	EvalGainBonus:        8,
	FailLowBonus:         70,
	StoredCutoffBonus:    70,

	GoodCaptureMargin:     30,
	VictimWeight:          24,
	SafeCheckMerit:        8000,
	DangerMeritPerValue:   16,
	DeltaMargin:           200,
	QuiescenceCheckMargin: 150,
	CorrectionWeight:      64,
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
