package oracle

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestEveryKindOfDifferenceIsNoticed(t *testing.T) {
	samples := playRandomGames(5, rand.New(rand.NewPCG(1, 0)))
	tests := map[string]func(*view){
		"":             func(*view) {},
		"a lost move":  func(v *view) { v.Legal = v.Legal[len("a0a1 "):] },
		"a check":      func(v *view) { v.Check = !v.Check },
		"a bad result": func(v *view) { v.After = "9" },
	}
	for name, spoil := range tests {
		var answers bytes.Buffer
		for i, s := range samples {
			if i == 3 {
				spoil(&s.ours)
			}
			if err := json.NewEncoder(&answers).Encode(s.ours); err != nil {
				t.Fatal(err)
			}
		}
		var out strings.Builder
		err := compare(samples, &answers, &out)
		if spoilt := name != ""; (err != nil) != spoilt || strings.Contains(out.String(), samples[3].fen) != spoilt {
			t.Errorf("%q: got %v and\n%s", name, err, &out)
		}
	}
	if err := compare(samples, strings.NewReader(""), new(strings.Builder)); err == nil {
		t.Error("silence passed as agreement")
	}
}
