package library

import (
	"slices"
	"strings"
	"unicode"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
)

// An agreement says how one fact compares between two copies of a game.
type agreement int

const (
	unknown agreement = iota // a copy lacks it
	agrees
	nearly  // but for one character
	loosely // as when a team has crowded out most of a name, or the scripts differ
	faintly // by one character in common, or only by the team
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
	case !isNamed(a) || !isNamed(b):
		return unknown
	case aHan && bHan:
		return compareHan(aWords, aEvent, bWords, bEvent)
	case isRotation(aWords, bWords) || isRotation(bWords, aWords) || isPart(aWords, bWords) || isPart(bWords, aWords):
		return agrees
	case aHan != bHan:
		return loosely // either may be the other's transcription
	default:
		return differs
	}
}

func compareHan(aWords []string, aEvent string, bWords []string, bEvent string) agreement {
	a, b := strings.Join(aWords, ""), strings.Join(bWords, "")
	// Old programs cut a field at 15 bytes, which may leave a team and a surname.
	isCut := strings.Contains(b, aWords[len(aWords)-1]) || strings.Contains(a, bWords[len(bWords)-1])
	switch ends := compareEnds(a, b); {
	case areNumberedApart(a, b):
		return differs
	case ends != agrees && areTeamMates(a, b):
		return faintly
	case ends != differs:
		return ends
	case isCut || sharePair(a, b) || mentionsBoth(aEvent, a, b) || mentionsBoth(bEvent, b, a):
		return loosely
	case strings.ContainsAny(a, b):
		return faintly
	default:
		return differs
	}
}

// afterCommonStart returns what is left of two names without the start that they share.
func afterCommonStart(a, b string) (restA, restB []rune, shared int) {
	x, y := []rune(a), []rune(b)
	for shared < min(len(x), len(y)) && x[shared] == y[shared] {
		shared++
	}
	return x[shared:], y[shared:], shared
}

// areNumberedApart tells 棋手甲 from 棋手乙, and 学员1 from 学员2.
func areNumberedApart(a, b string) bool {
	isNumber := func(rest []rune) bool {
		return len(rest) > 0 && strings.Trim(string(rest), "0123456789abcd一二三四五六七八九十甲乙丙丁") == ""
	}
	restA, restB, _ := afterCommonStart(a, b)
	return isNumber(restA) && isNumber(restB)
}

// areTeamMates reports whether one team stands before two whole names that have
// no character in common, as in 廣東呂欽 and 廣東許銀川.
func areTeamMates(a, b string) bool {
	isName := func(rest []rune) bool { return len(rest) == 2 || len(rest) == 3 }
	restA, restB, team := afterCommonStart(a, b)
	return team >= 2 && isName(restA) && isName(restB) && !strings.ContainsAny(string(restA), string(restB))
}

// sharePair reports whether two neighbouring characters of a are also in b.
func sharePair(a, b string) bool {
	characters := []rune(a)
	for i := 1; i < len(characters); i++ {
		if strings.Contains(b, string(characters[i-1:i+1])) {
			return true
		}
	}
	return false
}

// mentionsBoth reports whether an event that speaks of its own copy's player
// speaks of the other's too: 廣東東莞日報 呂欽 勝 … joins 廣東東莞日報 呂 and 呂欽.
func mentionsBoth(event, own, other string) bool {
	event = fold.Text(event)
	return sharePair(own, event) && sharePair(other, event)
}

// compareEnds allows for a team before either name, so it compares their ends.
func compareEnds(a, b string) agreement {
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
