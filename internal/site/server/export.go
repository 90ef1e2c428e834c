package server

import (
	"context"
	"errors"
	"net/http"
)

// FinishExport takes the error with which the writing of a streamed file ended. A
// failure breaks the connection, so that a part is not taken for the whole.
func (s *Server) FinishExport(ctx context.Context, err error) {
	if err == nil {
		return
	}
	if !errors.Is(ctx.Err(), context.Canceled) {
		s.Log.Error("an export broke off", "error", err)
	}
	panic(http.ErrAbortHandler)
}
