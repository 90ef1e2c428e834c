package enginepool

import (
	"errors"
	"slices"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
)

// External is another program's engine, within the pool's budget. Like our own it
// has a second set of searchers for analysis, whose tables nobody clears.
type External struct {
	Name              string
	Searchers         *Searchers
	AnalysisSearchers *Searchers
}

// Externals are the engines that whoever started the program has named, in that order.
type Externals []External

// Externals lends each search of these programs a slot for each of its threads,
// of which none may have more than the pool has slots.
func (p *Pool) Externals(programs []*external.Program) (externals Externals) {
	for _, program := range programs {
		newSet := func() *Searchers {
			set := p.Searchers(func() (Searcher, error) { return program.NewSearcher(), nil })
			set.threads = min(program.Threads, p.size)
			return set
		}
		externals = append(externals, External{program.Name, newSet(), newSet()})
	}
	return externals
}

// Names returns the engines' names.
func (e Externals) Names() (names []string) {
	for _, each := range e {
		names = append(names, each.Name)
	}
	return names
}

// Find returns the engine of that name, or an *external.Failure.
func (e Externals) Find(name string) (External, error) {
	i := slices.IndexFunc(e, func(each External) bool { return each.Name == name })
	if i < 0 {
		return External{}, &external.Failure{Engine: name, Fault: external.Missing, Cause: errors.New("there is no such engine")}
	}
	return e[i], nil
}
