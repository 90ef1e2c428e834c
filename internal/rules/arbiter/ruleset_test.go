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
		judges := row.completed != nil
		if judges != (row.warning != nil) || judges != (row.label != nil) || judges != (row.attackers != nil) {
			t.Errorf("%s must judge a completed repetition, warn of it and explain it, or do none of these", row.name)
		}
	}
}
