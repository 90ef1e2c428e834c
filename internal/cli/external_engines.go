package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/alecthomas/kong"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
)

const (
	maxEngines    = 16
	maxEngineName = 32 // characters
)

// engineConfigs reads the values of --engine and --engine-option.
func engineConfigs(engines, options []string) ([]external.Config, error) {
	if len(engines) > maxEngines {
		return nil, fmt.Errorf("--engine: at most %d engines can be added", maxEngines)
	}
	var configs []external.Config
	find := func(name string) int {
		return slices.IndexFunc(configs, func(config external.Config) bool { return strings.EqualFold(config.Name, name) })
	}
	for _, text := range engines {
		name, program, _ := strings.Cut(text, "=")
		name, program = strings.TrimSpace(name), strings.TrimSpace(program)
		if strings.HasPrefix(program, "~/") {
			program = kong.ExpandPath(program) // few shells do so after an equals sign
		}
		switch {
		case program == "":
			return nil, fmt.Errorf("--engine: %q is not NAME=PROGRAM, as in pikafish=./pikafish", text)
		case !isEngineName(name):
			return nil, fmt.Errorf("--engine: the name %q must be 1 to %d letters, digits, spaces or . _ + - ( )", name, maxEngineName)
		case find(name) >= 0:
			return nil, fmt.Errorf("--engine: two engines are named %q", name)
		}
		configs = append(configs, external.Config{Name: name, Command: []string{program}})
	}
	for _, text := range options {
		setting, value, _ := strings.Cut(text, "=")
		name, option, named := strings.Cut(setting, ":")
		if !named {
			return nil, fmt.Errorf("--engine-option: %q is not NAME:OPTION=VALUE, as in pikafish:Hash=256", text)
		}
		i := find(strings.TrimSpace(name))
		if i < 0 {
			return nil, fmt.Errorf("--engine-option: no --engine is named %q", name)
		}
		configs[i].Options = append(configs[i].Options, client.Option{Name: strings.TrimSpace(option), Value: strings.TrimSpace(value)})
	}
	return configs, nil
}

func isEngineName(name string) bool {
	isOdd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune(" ._+-()", r)
	}
	return name != "" && utf8.RuneCountInString(name) <= maxEngineName && !strings.ContainsFunc(name, isOdd)
}

// cpuBudget is a number of threads, and the flag that sets it.
type cpuBudget struct {
	threads int
	flag    string
}

// openEngine leaves no process running, so a program that is never used needs no Close.
func openEngine(ctx context.Context, config external.Config, budget cpuBudget) (*external.Program, error) {
	config.PrepareThread = enginepool.LowerThreadPriority
	program, err := external.Open(ctx, config)
	if err != nil {
		return nil, fmt.Errorf("engine %s: %w", config.Name, err)
	}
	if program.Threads > budget.threads {
		return nil, usageError{fmt.Errorf("engine %s is given %d threads, but all engines together may use %d; raise %s",
			config.Name, program.Threads, budget.threads, budget.flag)}
	}
	return program, nil
}
