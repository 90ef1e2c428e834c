package cli

import (
	"fmt"
	"log/slog"
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

type endgameFlags struct {
	endgamesFlag
	EndgameSet []string `env:"CHUHE_ENDGAME_SET" default:"standard" placeholder:"CLASS" help:"The tables to build when they are first wanted: standard (the default), none, or classes such as KR-KAABB."`
}

func (f endgameFlags) endgameOptions(log *slog.Logger) (options tablebase.Options, err error) {
	for _, name := range f.EndgameSet {
		switch strings.ToLower(strings.TrimSpace(name)) {
		case "none", "":
		case "standard":
			options.Standard = append(options.Standard, endgame.StandardSet()...)
		default:
			class, err := material.Parse(name)
			if err != nil {
				return options, usageError{fmt.Errorf("--endgame-set: %w", err)}
			}
			// The site would fill the disk with the tables that it leads to, and then fail.
			if err := (endgame.Plan{Steps: []endgame.Step{endgame.StepOf(class)}}).Fits(); err != nil {
				return options, fmt.Errorf("--endgame-set: %w", err)
			}
			options.Standard = append(options.Standard, class)
		}
	}
	if options.Dir, err = tablesFolder(f.Endgames); err != nil {
		log.Warn("no data folder was found, so there are no endgame tables; name a folder with --endgames", "error", err)
	}
	return options, nil
}
