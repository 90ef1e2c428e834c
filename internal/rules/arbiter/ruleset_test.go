package arbiter

import "testing"

func TestEveryRowIsWhole(t *testing.T) {
	for _, set := range RuleSets() {
		row := behaviours[set]
		if RuleSetNamed(row.name) != set {
			t.Errorf("%s names two rule sets", row.name)
		}
		if row.moveLimit <= 0 || row.forecast == nil {
			t.Errorf("%s lacks a move limit or a forecast", row.name)
		}
		if (row.completed == nil) != (row.warning == nil) {
			t.Errorf("%s must both judge a completed repetition and warn of it, or do neither", row.name)
		}
	}
}
