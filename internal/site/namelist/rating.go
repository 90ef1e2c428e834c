package namelist

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

const (
	maxRating = 4000

	// Without a heading, a smaller number is likelier to be an age or a class.
	leastUnheadedRating = 100
)

// number has its thousands, the rest of its whole part and the first of its decimals.
// A question mark follows a provisional rating.
var number = regexp.MustCompile(`^(?:([0-9]{1,2})[,. ']([0-9]{3})|([0-9]{1,9}))(?:[.,]([0-9])[0-9]?)?\??$`)

// parseNumber rounds to a whole number.
func parseNumber(cell string) (value int, ok bool) {
	parts := number.FindStringSubmatch(width.Narrow.String(cell))
	if parts == nil {
		return 0, false
	}
	value, _ = strconv.Atoi(parts[1] + parts[2] + parts[3])
	if parts[4] >= "5" {
		value++
	}
	return value, true
}

func isRating(cell string) bool {
	value, ok := parseNumber(cell)
	return ok && value >= leastUnheadedRating && value <= maxRating
}

// isNoRating knows the words that stand in a column of ratings with no heading.
func isNoRating(cell string) bool {
	return slices.Contains([]string{"n/a", "#n/a", "unrated", "无", "無", "なし"}, strings.ToLower(cell))
}

// takeTrailingRatings reads lists whose ratings follow the names after a mere
// space. It leaves alone names that need their numbers, such as "Board 1001".
func takeTrailingRatings(entries []Entry) {
	rated := map[int]Entry{}
	names := map[string]bool{}
	for i, entry := range entries {
		space := strings.LastIndexByte(entry.Name, ' ')
		last := entry.Name[space+1:]
		if space < 0 || entry.Rating != 0 || len(last) < 3 || !isRating(last) {
			continue
		}
		entry.Name = strings.TrimRight(entry.Name[:space], " -–:")
		entry.Rating, _ = parseNumber(last)
		rated[i], names[entry.Name] = entry, true
	}
	if 2*len(names) > len(entries) && len(entries) > 1 {
		for i, entry := range rated {
			entries[i] = entry
		}
	}
}
