package repertoireapi

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/repertoire"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// RepertoireMarks says which of a tree's moves are in the visitor's repertoires.
type RepertoireMarks struct {
	Red   *SideMarks `json:"red,omitempty" doc:"Absent if that repertoire is empty"`
	Black *SideMarks `json:"black,omitempty" doc:"Absent if that repertoire is empty"`
}

// SideMarks is what one repertoire has of a tree.
type SideMarks struct {
	Nodes    []string         `json:"nodes" doc:"For each node, its move's ID in the repertoire, or an empty text"`
	Next     []RepertoireMove `json:"next" doc:"The repertoire's moves after the tree's last node"`
	Accepted []string         `json:"accepted" doc:"Those moves, and any that are their mirror images"`
}

// A place is the position after a node of a tree.
type place struct {
	position xiangqi.Position
	key      repertoire.Key
}

func (a *area) mountMarks() {
	marks := server.Post("/repertoire/marks", "find-in-repertoire", "Find which of a tree's moves are in my repertoires")
	marks.MaxBodyBytes = maxTreeBytes
	server.Operation(a.Server, server.Guarded(marks, a.lookups.ByUser), a.findMarks)
}

func (a *area) findMarks(ctx context.Context, in *struct{ Body analysis.Tree }) (*server.Reply[RepertoireMarks], error) {
	positions, err := in.Body.Positions()
	if err != nil {
		return nil, a.PlaceFault(ctx, err)
	}
	places := make([]place, len(positions))
	for i, position := range positions {
		places[i] = place{position, repertoire.KeyOf(position)}
	}
	var marks RepertoireMarks
	if marks.Red, err = a.marksOf(ctx, xiangqi.Red, in.Body.Nodes, places); err != nil {
		return nil, err
	}
	marks.Black, err = a.marksOf(ctx, xiangqi.Black, in.Body.Nodes, places)
	return &server.Reply[RepertoireMarks]{Body: marks}, err
}

func (a *area) marksOf(ctx context.Context, side xiangqi.Color, nodes []analysis.TreeNode, places []place) (*SideMarks, error) {
	own, err := a.load(ctx, side)
	if err != nil || own.Size() == 0 {
		return nil, err
	}
	barred, err := a.barred(ctx)
	if err != nil {
		return nil, err
	}
	marks := &SideMarks{Nodes: make([]string, len(nodes)), Next: []RepertoireMove{}, Accepted: []string{}}
	for i, node := range nodes {
		before := places[node.Parent]
		id := repertoire.MoveID{From: before.key, To: places[i+1].key}
		if own.Has(id) && barred.Check(before.position) == nil {
			marks.Nodes[i] = id.String()
		}
	}
	if last := places[len(nodes)].position; barred.Check(last) == nil {
		marks.Next = viewChoices(ctx, last, own.Continuations(last))
		marks.Accepted = server.Names(own.Accepted(last))
	}
	return marks, nil
}
