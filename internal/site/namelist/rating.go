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

// trailingRating has a name and the number after it. Chinese and Japanese need no space.
var trailingRating = regexp.MustCompile(`^(.*[ \p{Han}\p{Hiragana}\p{Katakana}ー:：])([0-9０-９][0-9０-９,.']{2,}\??)$`)

// takeTrailingRatings reads ratings that follow the names with no comma, if the
// list then has two ratings or more. It leaves alone names that need their
// numbers to differ, such as "Board 1001" and "Board 1002".
func takeTrailingRatings(entries []Entry) {
	split := make([]Entry, len(entries))
	bearers := map[string]int{}
	for i, entry := range entries {
		split[i] = splitRating(entry)
		bearers[split[i].Name]++
	}
	ratings := 0
	for i, entry := range entries {
		if bearers[split[i].Name] > 1 {
			split[i] = entry
		}
		if split[i].Rating != 0 {
			ratings++
		}
	}
	if ratings > 1 {
		copy(entries, split)
	}
}

func splitRating(entry Entry) Entry {
	parts := trailingRating.FindStringSubmatch(entry.Name)
	if entry.Rating == 0 && parts != nil && isRating(parts[2]) && hasLetter(parts[1]) {
		entry.Name = strings.TrimRight(parts[1], " -–:：")
		entry.Rating, _ = parseNumber(parts[2])
	}
	return entry
}
