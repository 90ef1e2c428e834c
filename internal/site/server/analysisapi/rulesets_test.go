package analysisapi_test

import (
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

func TestEveryRuleSetIsListedAndAccepted(t *testing.T) {
	guest := sitetest.New(t).Guest()
	var document struct {
		Components struct {
			Schemas map[string]struct {
				Properties struct {
					Rules struct{ Enum []xiangqi.RuleSet }
				}
			}
		}
	}
	guest.Get("/openapi.json").Into(&document)

	for _, request := range []struct {
		schema, path string
		body         object
	}{
		{"NewGame", "/games", object{"opponent": "self"}},
		{"AnalysisStep", "/analysis/position", object{}},
		{"Tree", "/analyses", object{"fen": xiangqi.StartFEN}},
	} {
		if listed := document.Components.Schemas[request.schema].Properties.Rules.Enum; !slices.Equal(listed, xiangqi.RuleSets()) {
			t.Errorf("%s lists %v", request.schema, listed)
		}
		for _, set := range xiangqi.RuleSets() {
			request.body["rules"] = set
			guest.Post(request.path, request.body).OK()
		}
		request.body["rules"] = "nonsense"
		guest.Post(request.path, request.body).Refused(422, "bad-request")
	}
}
