package server

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
)

// PlaceFault adds to an error in a tree that a client sent which move it is about.
func (s *Server) PlaceFault(ctx context.Context, err error) error {
	fault, ok := errors.AsType[*analysis.NodeError](err)
	if !ok {
		return err
	}
	if errors.Is(err, analysis.ErrBadTree) {
		err = Refuse(http.StatusUnprocessableEntity, "analysis.problem.bad-tree", "Node", fault.Node)
	}
	problem := s.Explain(ctx, err)
	problem.Errors = []InputDefect{{Location: "nodes[" + strconv.Itoa(fault.Node-1) + "]", Message: fault.Err.Error()}}
	return problem
}
