package cli

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
)

type engineFlags struct {
	Engine       []string `env:"CHUHE_ENGINE" sep:"none" placeholder:"NAME=PROGRAM" help:"Offer a UCI or UCCI engine for play, analysis and review. Repeat it for more."`
	EngineOption []string `env:"CHUHE_ENGINE_OPTION" sep:"none" placeholder:"NAME:OPTION=VALUE" help:"Set an option of that engine, as in pikafish:Hash=256. Repeat it for more."`
}

func (c *serveCommand) openEngines(ctx context.Context, log *slog.Logger) (programs []*external.Program, err error) {
	configs, err := engineConfigs(c.Engine, c.EngineOption)
	if err != nil {
		return nil, usageError{err}
	}
	budget := cpuBudget{cmp.Or(int(c.EngineThreads), enginepool.DefaultSize()), "--engine-threads"}
	for _, config := range configs {
		config.OnFailure = func(failure *external.Failure) {
			log.Warn("an engine failed, and will be started again", "engine", failure.Engine, "error", failure.Cause)
		}
		program, err := openEngine(ctx, config, budget)
		if err != nil {
			return nil, err
		}
		// Its fault may pass, and need not keep people from their games with each other.
		if err := program.TryFirstMove(); err != nil {
			log.Warn("an engine found no first move; it may lack its network file, or not play xiangqi", "engine", program.Name, "error", err)
		}
		log.Info("offering an engine", "engine", program.Name, "threads", program.Threads)
		programs = append(programs, program)
	}
	return programs, nil
}
