package movetext

import (
	"regexp"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/format/internal/draft"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// farthestHeading is how many lines above the moves the players may be named.
const farthestHeading = 40

// tableRow matches a header's line that has no colon, as a page's table gives it.
var tableRow = regexp.MustCompile(`^([红紅黑黒]方|[结結]果)[\s　]+(.+)$`)

// headingAt returns the index of the last waiting line that names the players, or -1.
func (g *game) headingAt() int {
	for i := len(g.prose) - 1; i >= max(len(g.prose)-farthestHeading, 0); i-- {
		if _, ok := draft.ParseHeading(g.prose[i].text); ok {
			return i
		}
	}
	return -1
}

// readHeading takes the players and the result from the prose above the moves.
func (g *game) readHeading() {
	if g.tagged {
		return
	}
	g.prose = slices.DeleteFunc(g.prose, g.takeTableRow)
	if at := g.headingAt(); at >= 0 && g.takeHeading(g.prose[at].line, g.prose[at].text) {
		g.prose, g.headed = slices.Delete(g.prose, at, at+1), true
	}
}

// takeHeading reports whether text names the players, and no header has done so.
func (g *game) takeHeading(line int, text string) bool {
	if g.tagged || g.Game.Tags.Get("Red") != "" || g.Game.Tags.Get("Black") != "" {
		return false
	}
	heading, ok := draft.ParseHeading(text)
	if !ok {
		return false
	}
	g.SetTag(line, "Red", heading.Red)
	g.SetTag(line, "Black", heading.Black)
	if g.Game.Result == xiangqi.Ongoing {
		g.Game.Result = heading.Result
	}
	return true
}

func (g *game) takeTableRow(row stray) bool {
	cells := tableRow.FindStringSubmatch(row.text)
	if cells == nil {
		return false
	}
	name, _ := draft.TagName(cells[1])
	_, isVerdict := draft.ParseVerdict(cells[2])
	_, isHeading := draft.ParseHeading(row.text)
	fits := isVerdict && g.Game.Result == xiangqi.Ongoing
	if name != "Result" {
		fits = !isVerdict && !isHeading && draft.IsName(cells[2]) && !quotesMove(cells[2]) && g.Game.Tags.Get(name) == ""
	}
	if fits {
		g.SetTag(row.line, name, cells[2])
	}
	return fits
}
