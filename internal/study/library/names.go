package library

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/study/library/fold"
)

// An agreement says how one fact compares between two copies of a game.
type agreement int

const (
	unknown agreement = iota // a copy lacks it, or they cannot be compared
	agrees
	nearly // but for one character
	differs
)

// placeholders are what files put where a name is not known.
var placeholders = []string{"", "nn", "unknown", "anonymous", "guest", "red", "black", "white",
	fold.Text("红方"), fold.Text("黑方"), fold.Text("佚名"), fold.Text("未知"), fold.Text("不详")}

func isNamed(name string) bool { return !slices.Contains(placeholders, fold.Text(name)) }

func isHan(r rune) bool { return unicode.Is(unicode.Han, r) }

// compareNames compares two names of one side. Each comes with its copy's event,
// which often repeats the players and completes a name that was cut short.
func compareNames(a, aEvent, b, bEvent string) agreement {
	aWords, bWords := fold.Words(a), fold.Words(b)
	switch aHan, bHan := strings.ContainsFunc(a, isHan), strings.ContainsFunc(b, isHan); {
	case !isNamed(a) || !isNamed(b) || aHan != bHan:
		return unknown
	case aHan && (isCompletedBy(aWords, aEvent, bWords) || isCompletedBy(bWords, bEvent, aWords)):
		return agrees
	case aHan:
		return compareHan(strings.Join(aWords, ""), strings.Join(bWords, ""))
	case isRotation(aWords, bWords) || isRotation(bWords, aWords) || isPart(aWords, bWords) || isPart(bWords, aWords):
		return agrees
	default:
		return differs
	}
}

// isCompletedBy reports whether a name that was cut short goes on, in its own
// event, to the end of the other: 廣東東莞日報 呂, in 廣東東莞日報 呂欽 勝 …, to 廣東呂欽.
func isCompletedBy(cut []string, event string, other []string) bool {
	event = fold.Text(event)
	place := strings.Index(event, strings.Join(cut, ""))
	length := len(strings.Join(cut, ""))
	if last := cut[len(cut)-1]; place < 0 && utf8.RuneCountInString(last) > 1 {
		place, length = strings.Index(event, last), len(last) // the event gives no team
	}
	if place < 0 {
		return false
	}
	// The rest of a team's name and the player's take a few characters more.
	const reach = 6 * len("欽")
	whole := []rune(strings.Join(other, ""))
	return strings.Contains(event[place:min(place+length+reach, len(event))], string(whole[max(len(whole)-2, 0):]))
}

// compareHan allows for a team before either name, so it compares their ends.
func compareHan(a, b string) agreement {
	if strings.Contains(a, b) || strings.Contains(b, a) {
		return agrees
	}
	x, y := []rune(a), []rune(b)
	slices.Reverse(x)
	slices.Reverse(y)
	const nameLength = 3
	same := 0
	for i := range min(len(x), len(y), nameLength) {
		if x[i] == y[i] {
			same++
		}
	}
	switch {
	case same == nameLength:
		return agrees
	case same == nameLength-1:
		return nearly
	default:
		return differs
	}
}

// isRotation matches "Ronghua Hu" with "Hu Rong-hua".
func isRotation(a, b []string) bool {
	for first := range a {
		if strings.Join(slices.Concat(a[first:], a[:first]), "") == strings.Join(b, "") {
			return true
		}
	}
	return false
}

// isPart matches "Hu, R." with "Hu Ronghua (Shanghai)".
func isPart(short, long []string) bool {
	left := slices.Clone(long)
	for _, word := range short {
		isInitial := len(word) == 1 && unicode.IsLetter(rune(word[0]))
		i := slices.Index(left, word)
		if i < 0 && isInitial {
			i = slices.IndexFunc(left, func(full string) bool { return strings.HasPrefix(full, word) })
		}
		if i < 0 {
			return false
		}
		left = slices.Delete(left, i, i+1)
	}
	return true
}

// compareEvents lets two events agree if one holds the other, since copies add
// the year, the round, the players or the opening.
func compareEvents(a, b string) agreement {
	switch a, b = fold.Text(a), fold.Text(b); {
	case a == "" || b == "":
		return unknown
	case strings.Contains(a, b) || strings.Contains(b, a):
		return agrees
	default:
		return differs
	}
}
