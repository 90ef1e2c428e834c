package app_test

import (
	"errors"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/engine"
	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/enginepool"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestOtherWorkLeavesTheTablesOfAnalysisAlone(t *testing.T) {
	a := app.New(storetest.Open(t, storetest.SQLite(t)), app.Options{EngineThreads: 1})
	defer a.Close()
	var nodes []int64
	analyse := func() error {
		return a.AnalysisEngines.Use(t.Context(), enginepool.Background, func(e enginepool.Searcher) error {
			result, err := e.Search(t.Context(), xiangqi.NewGame(xiangqi.Start(), xiangqi.Rules{}), engine.Limits{Depth: 6})
			nodes = append(nodes, result.Nodes)
			return err
		})
	}
	forget := func(e enginepool.Searcher) error {
		e.Reset()
		return nil
	}
	err := errors.Join(analyse(), a.Engines.Use(t.Context(), enginepool.Urgent, forget), analyse())
	// From an empty table, the second search would repeat the first exactly.
	if err != nil || nodes[0] == nodes[1] {
		t.Errorf("the searches took %v nodes (%v)", nodes, err)
	}
}
