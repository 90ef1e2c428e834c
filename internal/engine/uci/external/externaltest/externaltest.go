// Package externaltest opens the stand-ins of enginetest as external engines.
package externaltest

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/client"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/enginetest"
	"github.com/chuhe-xiangqi/chuhe/internal/engine/uci/external"
)

// Patient returns a timing in which no busy machine makes an engine seem to hang.
func Patient() external.Timing {
	return external.Timing{Greeting: time.Minute, Start: time.Minute, Answer: time.Minute, Idle: time.Hour}
}

// Config describes a stand-in as an external engine, which is named after its habit.
func Config(t testing.TB, habit enginetest.Habit) external.Config {
	config := external.Config{Name: string(habit), Command: enginetest.Command(habit), Timing: Patient()}
	if habit == enginetest.CrashesOnce {
		config.Options = []client.Option{{Name: "Witness", Value: filepath.Join(t.TempDir(), "crashed")}}
	}
	return config
}

// Open opens an external engine until the test ends.
func Open(t testing.TB, config external.Config) *external.Program {
	t.Helper()
	program, err := external.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Close)
	return program
}

// Programs opens a stand-in for each habit.
func Programs(t testing.TB, habits ...enginetest.Habit) (programs []*external.Program) {
	t.Helper()
	for _, habit := range habits {
		programs = append(programs, Open(t, Config(t, habit)))
	}
	return programs
}
