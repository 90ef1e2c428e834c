package repertoireapi_test

import (
	"strings"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/repertoireapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

type object = sitetest.Object

const password = "a horse crosses the river"

// enter registers at "/accounts" or signs in at "/sessions".
func enter(client *sitetest.Client, route, name string) *sitetest.Client {
	client.Token = sitetest.Read[struct{ Token string }](client.Post(route, object{"name": name, "password": password})).Token
	return client
}

func treeOf(line string) analysis.Tree {
	tree := analysis.Tree{FEN: xiangqi.StartFEN}
	for parent, move := range strings.Fields(line) {
		tree.Nodes = append(tree.Nodes, analysis.TreeNode{Parent: parent, Move: move})
	}
	return tree
}

// add returns the IDs of the new moves.
func add(client *sitetest.Client, side string, lines ...string) (added []string) {
	for _, line := range lines {
		reply := client.Post("/repertoire/"+side+"/lines", treeOf(line))
		added = append(added, sitetest.Read[repertoireapi.RepertoireMoves](reply).Moves...)
	}
	return added
}

func spell(moves []repertoireapi.RepertoireMove) string {
	var names []string
	for _, move := range moves {
		names = append(names, move.Move)
	}
	return strings.Join(names, " ")
}

func linesOf(client *sitetest.Client, side string) (lines []string) {
	for _, line := range sitetest.Read[repertoireapi.RepertoireLines](client.Get("/repertoire/" + side + "/lines")).Lines {
		lines = append(lines, spell(line.Moves))
	}
	return lines
}

func summaryOf(client *sitetest.Client) repertoireapi.Repertoires {
	return sitetest.Read[repertoireapi.Repertoires](client.Get("/repertoire"))
}

func marksOf(client *sitetest.Client, line string) repertoireapi.RepertoireMarks {
	return sitetest.Read[repertoireapi.RepertoireMarks](client.Post("/repertoire/marks", treeOf(line)))
}

func departureOf(client *sitetest.Client, game string) *repertoireapi.RepertoireDeparture {
	return sitetest.Read[repertoireapi.GameAgainstRepertoire](client.Get(game + "/repertoire")).Departure
}
