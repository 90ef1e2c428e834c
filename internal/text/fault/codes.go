package fault

// Input that is not a readable file of games.
var (
	NoGames        = exact("no-games")
	Archive        = exact("archive")
	Document       = exact("document", "Name")
	OtherGame      = exact("other-game", "Name")
	UnknownVersion = broad("unknown-version", "Version")
	OldLibrary     = exact("old-library")
)

// Limits.
var (
	TooLarge     = exact("too-large", "Limit")
	TooManyMoves = exact("too-many-moves", "Limit")
	TooDeep      = exact("too-deep", "Limit")
	TooManyTags  = exact("too-many-tags", "Limit")
	LongLine     = exact("long-line", "Line", "Limit")
	LongFEN      = exact("long-fen", "Limit")
	LongXMLTag   = exact("long-xml-tag", "Line", "Limit")
	DeepXML      = exact("deep-xml", "Line", "Limit")
	LargeIndex   = exact("large-index", "Entries", "Limit")
)

// Damage.
var (
	CutShort     = broad("cut-short")
	Damaged      = broad("damaged")
	DamagedXML   = broad("damaged-xml")
	BadStart     = broad("bad-start")
	DrawnBoard   = exact("drawn-board")
	Garbled      = exact("garbled", "Encoding")
	MoreProblems = exact("more-problems")
)

// Tags and moves that do not fit.
var (
	BadResult        = exact("bad-result", "Text")
	TwoResults       = exact("two-results", "Header", "Moves")
	SecondField      = exact("second-field", "Name")
	TurnChanged      = exact("turn-changed")
	Prose            = exact("prose", "Text")
	KeptAsComment    = exact("kept-as-comment", "Text")
	OpenComment      = exact("open-comment")
	OpenVariation    = exact("open-variation")
	StrayParenthesis = exact("stray-parenthesis")
	MoveNumber       = exact("move-number", "Number")
	LateStart        = exact("late-start", "Number")
	RankNumbering    = broad("rank-numbering")
	OffBoard         = exact("off-board")
	AfterEnd         = exact("after-end", "Text")
	Promoted         = exact("promoted")
	TreeDiffers      = exact("tree-differs")
	LooseVariation   = broad("loose-variation", "Number")
	LooseAnswers     = exact("loose-answers")
	LooseComment     = exact("loose-comment", "Text")
)

// A tournament report file that cannot be read.
var (
	TRFEmpty       = exact("trf.empty")
	TRFLarge       = exact("trf.large", "Limit")
	TRFPlayers     = exact("trf.players", "Limit")
	TRFRounds      = exact("trf.rounds", "Limit")
	TRFAvoided     = exact("trf.avoided", "Limit")
	TRFColumns     = exact("trf.columns", "Text")
	TRFNumber      = exact("trf.number", "Text", "Least", "Most")
	TRFPoints      = exact("trf.points", "Text", "Most")
	TRFCode        = exact("trf.code", "Text", "Allowed")
	TRFUnsupported = broad("trf.unsupported", "Text")
	TRFTwice       = exact("trf.twice", "Number", "Line")
	TRFNobody      = exact("trf.nobody", "Number")
	TRFOpponent    = exact("trf.opponent", "Round", "Player", "Opponent", "Line")
	TRFColours     = exact("trf.colours", "Round", "Player", "Opponent")
	TRFResults     = exact("trf.results", "Round", "Player", "Opponent")

	// These two are good files that no event of the site can hold.
	TRFPointSystem = exact("trf.point-system", "Most")
	TRFPenalty     = exact("trf.penalty", "Round", "Player", "Opponent")
)

// A record that does not fit an exercise.
var (
	ShortenedLine = exact("item.shortened-line", "Limit")
	ShortenedText = exact("item.shortened-text", "Limit")
	Unplayable    = exact("item.unplayable")
)

// A game that cannot be written.
var (
	TooManyPieces = exact("too-many-pieces")
)

// What a written file lacks. Each message is an item of a list.
var (
	LostVariations = exact("lost.variations")
	LostGlyphs     = exact("lost.glyphs")
	LostIntro      = exact("lost.intro")
	LostCloser     = exact("lost.closer", "Sign", "Substitute")
	LostTag        = exact("lost.tag", "Name")
	LostSecondTag  = exact("lost.second-tag", "Name")
	LostTagEnd     = exact("lost.tag-end", "Limit", "Name")
	LostTagSigns   = exact("lost.tag-signs")
	LostSemicolon  = exact("lost.semicolon")
	LostCounters   = exact("lost.counters")
	LostTurn       = exact("lost.turn")
	LostCharacters = exact("lost.characters", "Encoding")
)
