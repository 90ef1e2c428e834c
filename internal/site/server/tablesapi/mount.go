// Package tablesapi serves the state of the endgame tables: the progress that
// pages wait for, and the organisers' orders.
package tablesapi

import (
	"errors"
	"net/http"

	"golang.org/x/text/width"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

type area struct{ *server.Server }

// Mount adds the area to the site.
func Mount(s *server.Server) error {
	a := &area{s}
	s.HandleSocket(progressProtocol(), a.serveProgress)
	a.mountAdmin()
	return nil
}

// TableStatus says whether a class can be looked up on the server that answers.
type TableStatus struct {
	State   tablebase.State `json:"state" enum:"ready,building,missing,failed"`
	Percent int             `json:"percent,omitempty" doc:"How far the building has come"`
	Fault   tablebase.Fault `json:"fault,omitempty" enum:"bad-folder,disk-full,no-memory,damaged-again" doc:"Why it has failed"`
}

// ViewStatus returns a status as the API gives it.
func ViewStatus(status tablebase.Status) TableStatus { return TableStatus(status) }

func parseClass(name string) (material.Class, error) {
	class, err := material.Parse(width.Fold.String(name)) // a Chinese keyboard types wide letters
	if bad, ok := errors.AsType[*material.NameError](err); ok {
		return class, server.Refuse(http.StatusUnprocessableEntity, "tables.problem."+string(bad.Fault),
			"Letter", bad.Letter, "Limit", material.MaxAttackers)
	}
	return class, err
}
