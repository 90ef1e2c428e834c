package tablesapi

import (
	"context"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/tablebase"
)

func progressProtocol() server.SocketProtocol {
	return server.SocketProtocol{
		Path: "/api/v1/tables/{class}/socket",
		Sent: map[string]any{"progress": TableProgress{}},
	}
}

// TableProgress is the message of the socket that follows a class.
type TableProgress struct {
	Type string `json:"type"`
	TableStatus
}

// serveProgress also wants the class, since the page may have heard of it from another node.
func (a *area) serveProgress(w http.ResponseWriter, r *http.Request) {
	status := a.Tables.StandardStatus
	if name := r.PathValue("class"); name != "standard" {
		class, err := parseClass(name)
		if err != nil {
			a.WriteProblem(w, r, err)
			return
		}
		status = func() tablebase.Status { return a.Tables.Want(class) }
	}
	server.Follow(a.Server, w, r, tablebase.Topic, func(context.Context) (TableProgress, error) {
		return TableProgress{"progress", ViewStatus(status())}, nil
	})
}
