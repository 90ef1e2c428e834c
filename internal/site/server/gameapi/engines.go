package gameapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// EngineList has the external engines that whoever runs the site has added.
type EngineList struct {
	Engines []Engine `json:"engines"`
}

// Engine is an external engine.
type Engine struct {
	Name string `json:"name"`
}

// EngineTrouble is what went wrong with an external engine's latest turn.
type EngineTrouble struct {
	Fault  string      `json:"fault" doc:"A stable name, which is also the code of a problem" example:"engine-crashed"`
	Remedy game.Remedy `json:"remedy" enum:"restarting,restarted,replaced" doc:"Replaced means that Chuhe's own engine made the move"`
	Text   string      `json:"text" doc:"Both, in words"`
}

func (a *area) mountEngines() {
	list := server.Get("/engines", "list-engines", "List the external engines that can play, analyse and review")
	server.Operation(a.Server, list, func(context.Context, *struct{}) (*server.Reply[EngineList], error) {
		list := EngineList{Engines: []Engine{}}
		for _, name := range a.Externals.Names() {
			list.Engines = append(list.Engines, Engine{name})
		}
		return &server.Reply[EngineList]{Body: list}, nil
	})
}

// RequireEngine refuses a name that no external engine has. An empty one means our own.
func RequireEngine(s *server.Server, name string) error {
	if _, err := s.Externals.Find(name); name != "" && err != nil {
		return server.Refuse(http.StatusUnprocessableEntity, "engines.unknown-engine", "Name", name)
	}
	return nil
}

func computerName(v *server.Visitor, terms *game.Terms) string {
	switch {
	case terms.Engine != "":
		return terms.Engine
	case terms.FullStrength():
		return v.Text.T("engines.computer_at_full_strength")
	default:
		return v.Text.T("play.computer", "Level", terms.Level)
	}
}

func viewTrouble(v *server.Visitor, state *game.State) *EngineTrouble {
	trouble := state.Trouble
	if trouble.Fault == "" || state.Over() {
		return nil
	}
	fault := v.Text.T("engines.fault."+trouble.Fault, "Name", state.Engine)
	text := v.Text.T("engines.remedy."+string(trouble.Remedy), "Fault", fault)
	return &EngineTrouble{Fault: trouble.Fault, Remedy: trouble.Remedy, Text: text}
}
