package analysisapi_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/analysis"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
	"github.com/chuhe-xiangqi/chuhe/xiangqi"
)

// commented is a tree as a browser sends it, with no character escaped.
func commented(comment string) []byte {
	return []byte(`{"fen":"` + xiangqi.StartFEN + `","comment":"` + comment + `"}`)
}

func TestAnAnalysisIsStoredNoLargerThanItCame(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		guest, body := site.Guest(), commented(strings.Repeat("<&>", 100_000))
		var entry analysisapi.AnalysisEntry
		guest.Post("/analyses", body).Into(&entry)
		if size, err := site.Analyses.Size(t.Context(), entry.ID); err != nil || size > int64(len(body))+100 {
			t.Errorf("%d bytes are stored as %d: %v", len(body), size, err)
		}
		guest.Get(site.URL + "/analysis/" + entry.ID).OK()
		guest.Post("/analyses", commented(strings.Repeat("x", analysis.MaxBytes+1000))).Refused(413, "too-large")
	})
}

func TestEachUserHasAQuotaInBytes(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		full, guest := site.Guest(), site.Guest()
		var ballast, entry analysisapi.AnalysisEntry
		full.Post("/analyses", commented("")).Into(&ballast)
		_, err := site.DB.Exec(t.Context(), `UPDATE analyses SET tree = ?`, strings.Repeat(" ", analysis.Quota-1000))
		must.Succeed(t, err)
		replace := func(length int) *sitetest.Response {
			tree := object{"fen": xiangqi.StartFEN, "comment": strings.Repeat("楚", length)}
			return full.Do(http.MethodPut, "/analyses/"+entry.ID, object{"version": entry.Version, "tree": tree})
		}

		full.Post("/analyses", commented("")).Into(&entry)
		replace(200).Into(&entry)
		replace(400).Refused(409, "over-quota")
		large := commented(strings.Repeat("x", 2000))
		full.Post("/analyses", large).Refused(409, "over-quota")
		guest.Post("/analyses", large).OK()

		from, to := idOf(guest), idOf(full)
		write(t, site, func(tx *store.Tx) error { return tx.MergeUser(t.Context(), from, to) })
		replace(100).Into(&entry)
		replace(101).Refused(409, "over-quota")
		full.Do(http.MethodDelete, "/analyses/"+ballast.ID, nil).OK()
		replace(400).OK()
	})
}

func TestWhateverOpensCanBeSaved(t *testing.T) {
	guest := sitetest.New(t).Guest()
	variation := fmt.Sprintf("(1... b9c7 {%s})", strings.Repeat("變", 500))
	for name, test := range map[string]struct {
		text  string
		whole bool
	}{
		"within the limit": {text: "1. h2e2 {" + strings.Repeat("x", 4_000_000) + "} h9g7 {kept}", whole: true},
		"one huge comment": {text: "1. h2e2 {" + strings.Repeat("楚", 1_550_000) + "} h9g7 {kept}"},
		"quotation marks":  {text: "1. h2e2 {" + strings.Repeat(`"`, 2_500_000) + "} h9g7 {kept}"},
		"many comments":    {text: "1. h2e2 h9g7 {kept} " + strings.Repeat(variation, 3000)},
		"a huge tag":       {text: `[Event "` + strings.Repeat("x", 4_650_000) + "\"]\n\n1. h2e2 h9g7 {kept}"},
		"a long tag name":  {text: "[" + strings.Repeat("N", 300) + " \"x\"]\n\n1. h2e2 h9g7 {kept}"},
	} {
		var file analysisapi.AnalysisFile
		guest.Post("/analysis/import", []byte(test.text)).Into(&file)
		if (len(file.Warnings) == 0) != test.whole || file.Tree.Nodes[1].Comment != "kept" {
			t.Errorf("%s: the warnings are %q, and the main line's comment is %.20q", name, file.Warnings, file.Tree.Nodes[1].Comment)
		}
		if saved := guest.Post("/analyses", file.Tree); saved.Status != http.StatusCreated {
			t.Errorf("%s: %s", name, saved.Body)
		}
	}
}
