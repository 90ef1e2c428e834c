package player

import (
	"reflect"
	"testing"
	"time"
)

func TestClock(t *testing.T) {
	for text, want := range map[string]Clock{"60": {Base: time.Minute}, "10+0.1": {10 * time.Second, 100 * time.Millisecond}} {
		var got Clock
		if err := got.UnmarshalText([]byte(text)); err != nil || got != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "0+1", "-5", "5m", "1+2m", "1+-1", "1+1+1", "1..2"} {
		if err := new(Clock).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestOwnLimitReplacesTheSharedOnes(t *testing.T) {
	shared := Settings{Options: []string{"Hash=8"}, MoveTime: time.Second}
	got := Settings{Options: []string{"Hash=64"}, Nodes: 5}.Over(shared)
	if want := (Settings{Options: []string{"Hash=8", "Hash=64"}, Nodes: 5}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := (Settings{}).Over(shared); !reflect.DeepEqual(got, shared) {
		t.Errorf("got %+v, want %+v", got, shared)
	}
}
