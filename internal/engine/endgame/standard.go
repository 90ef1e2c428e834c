package endgame

import "github.com/chuhe-xiangqi/chuhe/internal/engine/endgame/material"

// standardNames, with the classes that they lead to, hold the classical endgames whose tables are small.
var standardNames = []string{
	"KR-KAABB", "KCA-KAABB", "KPP-KAA", "KPP-KAB", "KPP-KBB", "KCC-KBB", "KNP-KAABB",
	"KR-KNAA", "KR-KNBB", "KR-KCAA", "KRC-KR",
}

// StandardSet returns the classes that are built when none is named.
func StandardSet() []material.Class {
	classes := make([]material.Class, len(standardNames))
	for i, name := range standardNames {
		classes[i] = material.MustParse(name)
	}
	return material.WithSuccessors(classes...)
}
