package teaching

import "github.com/chuhe-xiangqi/chuhe/internal/site/curriculum"

// practiceAfter has the page on which to use what each stage has taught.
var practiceAfter = map[string]string{
	"tactics": "/puzzles", "mates": "/puzzles", "openings": "/explorer", "endgames": "/endgames",
}

var puzzleThemes = map[string]string{
	"tactics/fork":        "fork",
	"tactics/pin":         "pin",
	"tactics/skewer":      "skewer",
	"tactics/discovery":   "discovered-attack",
	"tactics/screen":      "cannon-screen",
	"tactics/trap":        "trapped-piece",
	"mates/facing":        "flying-general",
	"mates/two-chariots":  "double-chariots",
	"mates/double-cannon": "double-cannons",
	"mates/smothered":     "smothered",
	"mates/horse-cannon":  "horse-cannon",
	"mates/trough":        "trough-horse",
	"mates/corner":        "corner-horse",
	"mates/angler":        "angler-horse",
	"mates/tiger":         "side-tiger",
	"mates/bolt":          "iron-bolt",
}

// puzzleTheme returns the theme of the puzzles that practise a chapter, if there are any.
func puzzleTheme(chapter curriculum.Chapter) string {
	return puzzleThemes[chapter.Stage+"/"+chapter.ID]
}
