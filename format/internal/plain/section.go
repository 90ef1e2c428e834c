package plain

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/format/internal/movetext"
	"github.com/chuhe-xiangqi/chuhe/internal/text/halfwidth"
)

// The headings of dpxq.com's text: 【主变: 红胜】, 变①接主变第7回合 and 变②接变①第9回合.
var (
	mainLineHeading  = regexp.MustCompile(`^【主[变變]:?(.*)】$`)
	variationHeading = regexp.MustCompile(`^【?[变變](.{1,6}?)接(?:主[变變]|[变變](.{1,6}?))第(\d{1,6})回合.{0,12}$`)
)

func sectionHeading(line string) (field movetext.Field, ok bool) {
	const longest = 100 // bytes
	if len(line) > longest || !strings.Contains(line, "变") && !strings.Contains(line, "變") {
		return field, false
	}
	line = strings.ReplaceAll(halfwidth.String(line), " ", "")
	if match := mainLineHeading.FindStringSubmatch(line); match != nil {
		return movetext.Field{Kind: movetext.MainLine, Value: match[1]}, true
	}
	match := variationHeading.FindStringSubmatch(line)
	if match == nil {
		return field, false
	}
	round, _ := strconv.Atoi(match[3]) // the pattern allows only a few digits
	return movetext.Field{Kind: movetext.Section, Name: match[1], Value: match[2], Round: round}, true
}
