package library

import (
	_ "embed"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/chuhe-xiangqi/chuhe/internal/site/library/fold"
)

var (
	//go:embed teams.txt
	teamLines string
	//go:embed surnames.txt
	surnameLines string

	teams       = sync.OnceValue(func() wordSet { return newWordSet(teamLines) })
	surnames    = sync.OnceValue(func() wordSet { return newWordSet(surnameLines) })
	teamEndings = sync.OnceValue(func() wordSet { return newWordSet("队 省 市 棋院 体协") })

	// A remark, such as a rank, may have lost its closing bracket. A bare number tells people apart.
	remark = regexp.MustCompile(`^(.+?)\s*[(（【]\d*[^\d)）】].*$`)
)

// A person is whom a name tag means. docs/preparation.md gives the rule in words.
type person struct {
	key  string // the same for every way to write the name, and empty for nobody
	name string // as the tag spells it, without the team
}

// personIn finds 呂欽 in 廣東呂欽, in 廣東　呂　欽 and in 呂欽(8段). When in doubt
// it keeps the whole text, since a missing game misleads less than a stranger's.
func personIn(tag string) person {
	tag = remark.ReplaceAllString(strings.TrimSpace(tag), "$1")
	if !isNamed(tag) {
		return person{}
	}
	key := fold.Text(tag)
	if isPair := strings.ContainsAny(tag, "、+＋&＆/"); !isPair {
		key = withoutTeam(fold.Words(tag))
	}
	return person{key, spellingOf(key, tag)}
}

// PersonKey is the same for all the name tags that mean one person, and empty for nobody.
func PersonKey(tag string) string { return personIn(tag).key }

func withoutTeam(words []string) string {
	whole, last := strings.Join(words, ""), words[len(words)-1]
	rest := withoutKnownTeams(whole)
	length := utf8.RuneCountInString(rest)
	switch {
	case isTeam(rest), endsInBareSurname(words, rest):
		return whole
	case isChineseName(rest), !strings.ContainsFunc(rest, isHan):
		return rest
	}
	var name string
	switch {
	case isChineseName(last):
		name = last
	case length > 4: // four characters are more often a Japanese name than a town and a Chinese one
		name = chineseNameEnding(rest)
	}
	team, found := strings.CutSuffix(rest, name)
	hasRareSurname := (length == 3 || length == 4) && (len(words) == 1 || rest == last)
	switch {
	case name != "" && found && mayBeTeam(team, name, rest != whole):
		return name
	case hasRareSurname:
		return rest
	default:
		return whole
	}
}

// endsInBareSurname recognises a tag that was cut off after a sponsor and a surname. The
// end of 廣東惠州華軒 許 looks like a name, but a name is never spaced out in that way.
func endsInBareSurname(words []string, rest string) bool {
	last := words[len(words)-1]
	sponsor, found := strings.CutSuffix(rest, last)
	return found && len(words) > 1 && surnames()[last] && !surnames()[sponsor] &&
		utf8.RuneCountInString(sponsor) > 1 && strings.HasSuffix(words[len(words)-2], sponsor)
}

// chineseNameEnding returns the longest name that leaves room for a team, or "".
func chineseNameEnding(text string) string {
	const shortestTeam = 2
	characters := []rune(text)
	for start := max(len(characters)-4, shortestTeam); start < len(characters); start++ {
		if name := string(characters[start:]); isChineseName(name) {
			return name
		}
	}
	return ""
}

// withoutKnownTeams leaves at least the two characters of the shortest name.
func withoutKnownTeams(text string) string {
	for whole := text; ; {
		team := teams().longestPrefix(text)
		if team == "" && text != whole {
			team = teamEndings().longestPrefix(text)
		}
		if team == "" || utf8.RuneCountInString(text[len(team):]) < 2 {
			return text
		}
		text = text[len(team):]
	}
}

// mayBeTeam judges an unknown text before a name. It could also be a partner, as
// in 伍霞胡榮華, or a Japanese surname, as in 山本 高明.
func mayBeTeam(text, name string, followsKnownTeam bool) bool {
	mayBeJapanese := !followsKnownTeam && utf8.RuneCountInString(text) <= 3 && utf8.RuneCountInString(name) == 2
	return isTeam(text) || strings.ContainsFunc(text, isHan) && !isChineseName(text) && !mayBeJapanese
}

func isTeam(folded string) bool {
	for ending := range teamEndings() {
		if strings.HasSuffix(folded, ending) {
			return true
		}
	}
	return teams()[folded]
}

// isChineseName reports whether a text is a surname and one or two more characters.
func isChineseName(folded string) bool {
	surname := surnames().longestPrefix(folded)
	given := folded[len(surname):]
	length := utf8.RuneCountInString(given)
	return surname != "" && (length == 1 || length == 2) && strings.TrimFunc(given, isHan) == ""
}

// spellingOf returns the end of a tag that folds to the key.
func spellingOf(key, tag string) string {
	if key != fold.Text(tag) {
		for start := range tag {
			if fold.Text(tag[start:]) == key {
				tag = strings.TrimFunc(tag[start:], func(r rune) bool { return fold.Text(string(r)) == "" })
				break
			}
		}
	}
	if isChineseName(key) {
		return strings.Map(keepHan, tag)
	}
	return strings.Join(strings.Fields(tag), " ")
}

func keepHan(r rune) rune {
	if isHan(r) {
		return r
	}
	return -1
}

// completedBy reports whether another copy of a game names the same player
// better. Old programs cut a name off, sometimes before the end of its team.
func (p person) completedBy(other person) bool {
	if !isChineseName(other.key) || other.key == p.key {
		return false
	}
	isCut := strings.HasPrefix(other.key, p.key)
	return isCut || !isChineseName(p.key) && utf8.RuneCountInString(p.key) > 3 && strings.ContainsFunc(p.key, isHan)
}

// A wordSet holds folded words.
type wordSet map[string]bool

func newWordSet(lines string) wordSet {
	set := wordSet{}
	for line := range strings.Lines(lines) {
		if !strings.HasPrefix(line, "#") {
			for _, word := range fold.Words(line) {
				set[word] = true
			}
		}
	}
	return set
}

func (s wordSet) longestPrefix(text string) string {
	const longestWord = 5 * utf8.UTFMax
	for end := min(len(text), longestWord); end > 0; end-- {
		if s[text[:end]] {
			return text[:end]
		}
	}
	return ""
}
