package uci

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/coordinates"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// settings are the protocol and the values of the options.
type settings struct {
	ucci           bool
	engine         setup
	tables         *engine.Tables
	rules          xiangqi.Rules
	ranks          coordinates.FirstRank
	lines          int
	overheadMillis int
	level          int
	seed           int
	ponder         bool // only tells the GUI that it may send "go ponder"
	showWDL        bool
	milliseconds   bool
	batch          bool
}

// option is one setting under its names in the two protocols. Either name is
// accepted in either protocol, but an empty one is not declared.
type option struct {
	uciName, ucciName string
	control
}

// control is the part of an option that depends on its type.
type control struct {
	kind    string // spin, check, combo, string or button
	initial string
	choices string // the range or the list, as declared
	set     func(value string) error
}

func (s *session) options() []option {
	v := &s.settings
	options := []option{
		{"Threads", "threads", s.threads()},
		{"Hash", "hashsize", s.tableSize()},
		{"Clear Hash", "clearhash", button(s.worker.reset)},
		{"MultiPV", "multipv", spin(&v.lines, 1, 1, 128)},
		{"Ponder", "ponder", check(&v.ponder)},
		{"Move Overhead", "moveoverhead", spin(&v.overheadMillis, 30, 0, 5000)},
		{"UCI_ShowWDL", "showwdl", check(&v.showWDL)},
		{"Rules", "rules", ruleSetCombo(&v.rules.Set)},
		{"Move Limit", "movelimit", spin(&v.rules.MoveLimit, 100, 2, 1000)},
		{"Ranks", "ranks", ranksCombo(&v.ranks)},
		{"Level", "level", spin(&v.level, 0, 0, engine.MaxLevel)},
		{"Seed", "seed", spin(&v.seed, 0, 0, math.MaxInt32)},
		{"EvalFile", "evalfile", networkFile(&v.engine.network)},
		{"EndgamePath", "egtbpaths", tablesFolder(&v.tables, s.out.problem)},
		{"", "usemillisec", check(&v.milliseconds)},
		{"", "batch", check(&v.batch)},
		{"", "newgame", button(s.newGame)},
	}
	for _, name := range slices.Sorted(maps.Keys(s.constants)) {
		options = append(options, option{name, name, spin(s.constants[name], *s.constants[name], 0, math.MaxInt16)})
	}
	return options
}

// leastSize is the smallest number of threads or megabytes. UCCI has 0 for "automatic".
func (s *session) leastSize() int {
	if s.settings.ucci {
		return 0
	}
	return 1
}

func (s *session) threads() control {
	const most = 256
	return spinning(1, s.leastSize(), most, func(threads int) error {
		s.settings.engine.Threads = cmp.Or(threads, most) // no more run than there are cores
		return nil
	})
}

func (s *session) tableSize() control {
	const usual, most = 16, 32768
	return spinning(usual, s.leastSize(), most, func(megabytes int) error {
		if megabytes > max(usual, s.settings.engine.HashMB) {
			if err := s.roomForTable(megabytes); err != nil {
				return err
			}
		}
		s.settings.engine.HashMB = cmp.Or(megabytes, usual)
		return nil
	})
}

func spin(target *int, initial, least, most int) control {
	return spinning(initial, least, most, func(number int) error {
		*target = number
		return nil
	})
}

// spinning is a spin whose numbers go to a function, which may refuse them.
func spinning(initial, least, most int, use func(int) error) control {
	set := func(value string) error {
		number, err := strconv.Atoi(value)
		if err != nil || number < least || number > most {
			return fmt.Errorf("%.40q is not a number from %d to %d", value, least, most)
		}
		return use(number)
	}
	return control{"spin", strconv.Itoa(initial), fmt.Sprintf(" min %d max %d", least, most), set}
}

func check(target *bool) control {
	set := func(value string) error {
		switch strings.ToLower(value) {
		case "true", "on", "1":
			*target = true
		case "false", "off", "0":
			*target = false
		default:
			return fmt.Errorf("%.40q is neither true nor false", value)
		}
		return nil
	}
	return control{kind: "check", initial: "false", set: set}
}

func button(press func()) control {
	set := func(string) error {
		press()
		return nil
	}
	return control{kind: "button", set: set}
}

func ruleSetCombo(target *xiangqi.RuleSet) control {
	set := func(value string) error {
		ruleSet, err := xiangqi.ParseRuleSet(value)
		if err == nil {
			*target = ruleSet
		}
		return err
	}
	var choices strings.Builder
	for _, ruleSet := range xiangqi.RuleSets() {
		choices.WriteString(" var " + string(ruleSet))
	}
	return control{"combo", string(xiangqi.WXF), choices.String(), set}
}

func (s *session) setDefaults() {
	for _, o := range s.options() {
		if o.initial == "" {
			continue
		}
		if err := o.set(o.initial); err != nil {
			panic(err)
		}
	}
	s.settings.rules.MoveLimit = 0 // each rule set has its own, until the option is set
	s.gameSeed = rand.Uint64()
}

func (s *session) newGame() {
	s.worker.reset()
	s.gameSeed = rand.Uint64()
}

func (s *session) declareOptions() {
	for _, o := range s.options() {
		initial := ""
		if o.initial != "" {
			initial = " default " + o.initial
		}
		if s.settings.ucci {
			s.out.linef("option %s type %s%s%s", o.ucciName, o.kind, o.choices, initial)
		} else if o.uciName != "" {
			s.out.linef("option name %s type %s%s%s", o.uciName, o.kind, initial, o.choices)
		}
	}
}

// setOption takes "name NAME value VALUE" and "NAME VALUE". GUIs set options
// that were never declared, so an unknown one is no error.
func (s *session) setOption(args []string) error {
	if len(args) > 0 && strings.EqualFold(args[0], "name") {
		args = args[1:]
	}
	if len(args) == 0 {
		return errors.New("setoption needs the name of an option")
	}
	nameEnd := slices.IndexFunc(args, func(word string) bool { return strings.EqualFold(word, "value") })
	if nameEnd >= 0 {
		if o, found := s.findOption(args[:nameEnd]); found {
			return o.apply(args[nameEnd+1:])
		}
		return nil
	}
	const longestName = 2 // words
	for nameEnd := min(longestName, len(args)); nameEnd > 0; nameEnd-- {
		if o, found := s.findOption(args[:nameEnd]); found {
			return o.apply(args[nameEnd:])
		}
	}
	return nil
}

func (s *session) findOption(words []string) (option, bool) {
	name := strings.Join(words, " ")
	for _, o := range s.options() {
		if name != "" && (strings.EqualFold(name, o.uciName) || strings.EqualFold(name, o.ucciName)) {
			return o, true
		}
	}
	return option{}, false
}

func (o option) apply(words []string) error {
	if err := o.set(strings.Join(words, " ")); err != nil {
		return fmt.Errorf("option %s is unchanged: %w", cmp.Or(o.uciName, o.ucciName), err)
	}
	return nil
}
