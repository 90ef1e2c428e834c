package compat

import (
	"regexp"
	"strings"
)

var (
	// UCCI leaves out the word "name".
	optionLine    = regexp.MustCompile(`(?m)^option (?:name )?(.+) type (\w+)(.*)$`)
	optionSetting = regexp.MustCompile(` (default|min|max|var) (\S+)`)
)

// AddEngineOptions describes the options in an engine's answer to "uci" or "ucci".
func (s *Surface) AddEngineOptions(protocol, greeting string) {
	for _, option := range optionLine.FindAllStringSubmatch(greeting, -1) {
		subject := strings.ToUpper(protocol) + " option " + option[1]
		s.note(subject, "%s", option[2])
		for _, setting := range optionSetting.FindAllStringSubmatch(option[3], -1) {
			switch word, value := setting[1], setting[2]; word {
			case "default":
				s.note(subject, "default %s", value)
			case "min":
				s.note(subject, atLeast+"%s", value)
			case "max":
				s.note(subject, atMost+"%s", value)
			case "var":
				s.note(subject, "may be %s", value)
			}
		}
	}
}
