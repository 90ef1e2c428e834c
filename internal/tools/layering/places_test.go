package layering

// layers names every package, from the rules outwards. A package may import only
// from the layers before its own, so those that share a layer do not know each
// other. A new package needs its name here.
var layers = [][]string{
	{"."},
	{"internal/version"},

	// The rules.
	{"internal/rules/board"},
	{"internal/rules/cxa"},
	{"internal/rules/arbiter"},
	{"xiangqi"},

	// The engine.
	{"internal/engine/one", "internal/engine/chances", "internal/engine/memory", "internal/engine/state"},
	{"internal/engine/nnue", "internal/engine/endgame/material"},
	{"internal/engine/endgame/retrograde"},
	{"internal/engine/endgame"},
	{"internal/engine/search", "internal/engine/endgame/endgametest"},
	{"engine", "internal/engine/uci/coordinates"},
	{"internal/engine/uci", "internal/engine/uci/client", "internal/engine/uci/enginetest"},
	{"internal/engine/uci/external"},
	{"internal/engine/uci/external/externaltest"},

	// Moves as text, files and pictures.
	{"internal/text/halfwidth", "internal/text/fault"},
	{"internal/text/spelling"},
	{"notation", "internal/artwork", "internal/artwork/genglyphs"},
	{"record", "diagram", "internal/text/typed", "internal/text/charset"},
	{"format/internal/draft"},
	{"format/internal/movetext"},
	{
		"format/internal/cbf", "format/internal/cbr", "format/internal/dhtmlxq", "format/internal/fenlist",
		"format/internal/jsonl", "format/internal/pgn", "format/internal/plain", "format/internal/wxf",
		"format/internal/page", "format/internal/xqf",
	},
	{"format"},
	{"internal/text/i18n", "web"},
	{"internal/text/ecco"},

	// The site: what needs no database, then the database, then the areas.
	{"internal/site/turns", "internal/site/namelist", "internal/site/tournament/crosstable", "internal/site/tournament/matching"},
	{
		"internal/site/game", "internal/site/enginepool", "internal/site/rating/glicko",
		"internal/site/network", "internal/site/library/fold", "internal/site/library/fold/genvariants",
		"internal/site/tournament/pairing", "internal/site/tournament/trf",
	},
	{"internal/site/mail/relay", "internal/site/mail/mailtest"},
	{"internal/site/store", "internal/site/network/networktest"},
	{"internal/site/store/storetest", "internal/site/jobs", "internal/site/role", "internal/site/holiday", "internal/site/notes"},
	{"internal/site/notify", "internal/site/tablebase"},
	{"internal/site/play", "internal/site/rating", "internal/site/library", "internal/site/analysis"},
	{"internal/site/exercise"},
	{
		"internal/site/club", "internal/site/explorer", "internal/site/puzzle", "internal/site/review",
		"internal/site/tournament", "internal/site/repertoire", "internal/site/prepare", "internal/site/learn",
	},
	{"internal/site/mail", "internal/site/push", "internal/site/drill"},
	{"internal/site/teach"},
	{"internal/site/curriculum"},
	{"internal/site/worksheet"},
	{"internal/site/class"},
	{"internal/site/ladder", "internal/site/moment"},
	{"internal/site/app"},

	// The site over HTTP.
	{"internal/site/server"},
	{"internal/site/server/gameapi"},
	{"internal/site/server/pages"},
	{"internal/site/server/eventpages", "internal/site/server/exerciseapi", "internal/site/server/tablesapi", "internal/site/server/worksheetpages"},
	{
		"internal/site/server/analysisapi", "internal/site/server/clubapi", "internal/site/server/libraryapi",
		"internal/site/server/notifyapi", "internal/site/server/teaching", "internal/site/server/tournamentapi",
		"internal/site/server/pushapi", "internal/site/server/repertoireapi",
		"internal/site/server/setapi",
		"internal/site/server/classapi",
	},
	{"internal/site/server/site"},
	{"internal/site/server/sitetest"},

	// The programs.
	{"internal/cli/terminal"},
	{"internal/cli"},
	{"cmd/chuhe", "cmd/chuhe-engine"},

	// The project's own tools and the tests of the whole program.
	{"internal/tools/must", "internal/tools/layering", "internal/tools/compat", "internal/tools/dist/pack"},
	{
		"internal/tools/lab/load", "internal/tools/lab/openings", "internal/tools/lab/oracle",
		"internal/tools/lab/player", "internal/tools/lab/gamefile", "internal/tools/lab/wholefile",
	},
	{
		"internal/tools/lab/choice", "internal/tools/lab/match", "internal/tools/lab/mates",
		"internal/tools/lab/selfplay", "internal/tools/lab/speed", "internal/tools/lab/tune",
	},
	{"internal/tools/lab/train"},
	{"internal/tools/lab/improve"},
	{"internal/tools/lab", "internal/tools/dist", "internal/tools/apitypes"},
	{"e2e/clocked", "e2e/install", "e2e/manual", "e2e/operations", "e2e/promises", "e2e/scripts"},
}

// mayUse narrows the layers. The packages in a folder may import only from the
// folders listed for it, or for the nearest folder above it.
var mayUse = map[string][]string{
	"internal/version": {},
	"internal/rules":   {"internal/rules"},
	"internal/engine":  {"internal/engine", "internal/rules", "xiangqi", "engine"},
	"internal/text":    {"internal/text", "internal/artwork", "xiangqi", "notation", "record", "format"},
	"internal/artwork": {"xiangqi"},

	"xiangqi":  {"internal/rules"},
	"engine":   {"internal/engine", "internal/rules", "xiangqi"},
	"notation": {"internal/text", "xiangqi"},
	"record":   {"xiangqi"},
	"diagram":  {"internal/artwork", "xiangqi"},
	"format":   {"internal/text", "xiangqi", "notation", "record", "format"},
	"web":      {},

	"internal/site": {
		"internal/site", "internal/text", "internal/artwork", "internal/version", "internal/engine/chances",
		"internal/engine/endgame", "internal/engine/state", "internal/engine/uci/external",
		"xiangqi", "notation", "record", "format", "diagram", "engine", "web",
	},
	"internal/cli/terminal": {
		"internal/text", "internal/artwork", "xiangqi", "notation", "record", "format", "diagram", "engine",
	},
}

// standardLibraryOnly lists the folders that may use no other module.
var standardLibraryOnly = []string{"internal/rules", "xiangqi", "internal/text/halfwidth"}
