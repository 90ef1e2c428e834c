package uci

import (
	"errors"
	"io"
	"strings"
	"testing"
)

func TestATableThatDoesNotFitIsRefused(t *testing.T) {
	s := newSession(t.Context(), io.Discard)
	defer s.close()
	s.roomForTable = func(megabytes int) error {
		if megabytes > 100 {
			return errors.New("no room")
		}
		return nil
	}
	if err := s.execute(strings.Fields("setoption hashsize 100")); err != nil {
		t.Fatal(err)
	}
	err := s.execute(strings.Fields("setoption name Hash value 101"))
	if err == nil || err.Error() != "option Hash is unchanged: no room" || s.settings.engine.HashMB != 100 {
		t.Errorf("the table has %d MB, with the error %v", s.settings.engine.HashMB, err)
	}
}
