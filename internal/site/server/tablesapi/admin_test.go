package tablesapi_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/club"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/tablesapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

func organiserOf(t *testing.T, site *sitetest.Site) *sitetest.Client {
	client := site.Visitor()
	var account struct{ Token string }
	client.Post("/accounts", sitetest.Object{"name": "TestHost", "password": "across the river"}).Into(&account)
	must.Succeed(t, site.Club.AsHost().SetAdmin(t.Context(), "TestHost", true))
	client.Token = account.Token
	return client
}

// awaitOverview looks again only when the socket says so, as the page does.
func awaitOverview(host *sitetest.Client, wanted func(tablesapi.TablesOverview) bool) (view tablesapi.TablesOverview) {
	sitetest.Await(host.Dial("/admin/tables/socket"), "changed", func(tablesapi.TablesChanged) bool {
		view = tablesapi.TablesOverview{}
		host.Get("/admin/tables").Into(&view)
		return wanted(view)
	})
	return view
}

func TestAnOrganiserOrdersAndRemovesAClass(t *testing.T) {
	site := sitetest.Start(t, storetest.SQLite(t), sitetest.WithTables(t, "KP-K"))
	host := organiserOf(t, site)
	var estimate tablesapi.TableEstimate
	host.Get("/admin/tables/estimate?class=" + url.QueryEscape(" ka vs ＫＰ ")).Into(&estimate)
	if estimate.Class != "KP-KA" || estimate.Tables != 2 || estimate.Bytes == 0 || estimate.Memory == 0 {
		t.Errorf("the estimate is %+v", estimate)
	}
	for range 2 {
		host.Do(http.MethodPut, "/admin/tables/orders/KP-KA", nil).OK()
	}
	view := awaitOverview(host, func(view tablesapi.TablesOverview) bool { return view.Orders[0].State == "ready" })
	if len(view.Orders) != 1 || len(view.Files) != 2 || view.Orders[0].Bytes != view.Files[0].Bytes+view.Files[1].Bytes {
		t.Errorf("once it is built: %+v", view)
	}

	path := filepath.Join(view.Folder, "KP-KA.egt")
	must.Succeed(t, os.Truncate(path, 100))
	site.Visitor().Post("/analysis/endgame", sitetest.Object{"fen": "4k4/4a4/9/4P4/9/9/9/9/9/3K5 w"}).OK()
	view = awaitOverview(host, func(view tablesapi.TablesOverview) bool { return len(view.Damaged) > 0 && view.Damaged[0].Rebuilt })
	if view.Damaged[0].Path != path {
		t.Errorf("the damage is %+v", view.Damaged)
	}

	for range 2 {
		host.Do(http.MethodDelete, "/admin/tables/orders/KP-KA", nil).OK()
	}
	awaitOverview(host, func(view tablesapi.TablesOverview) bool { return len(view.Orders) == 0 && len(view.Files) == 1 })

	host.Post("/admin/tables/build", nil).OK()
	var log struct{ Actions []club.AdminAction }
	host.Get("/admin/log").Into(&log)
	var logged []string
	for _, done := range log.Actions {
		if done.Admin == "TestHost" {
			logged = append(logged, done.Action+" "+done.Class)
		}
	}
	if !slices.Equal(logged, []string{"order-tables standard", "remove-tables KP-KA", "order-tables KP-KA"}) {
		t.Errorf("the log has %q", logged)
	}
}

func TestRefusals(t *testing.T) {
	options := sitetest.WithTables(t, "KP-K")
	options.App.Endgames.Dir = filepath.Join(options.App.Endgames.Dir, "a file")
	must.Succeed(t, os.WriteFile(options.App.Endgames.Dir, nil, 0o644))
	site := sitetest.Start(t, storetest.SQLite(t), options)
	host := organiserOf(t, site)
	for name, code := range map[string]string{
		"":           "not-two-sides",
		"KQ-K":       "unknown-letter",
		"KRRR-K":     "too-many-of-a-piece",
		"KA-KB":      "no-attacker",
		"KRRCC-KRAA": "too-many-attackers",
	} {
		host.Get("/admin/tables/estimate?class="+name).Refused(422, code)
	}
	problem := host.Do(http.MethodPut, "/admin/tables/orders/KRCAABB-KRNAABB", nil).Refused(409, "no-memory")
	if !strings.Contains(problem.Detail, "KRCAABB-KRNAABB") {
		t.Errorf("the refusal is %q", problem.Detail)
	}

	guest := site.Guest()
	for _, route := range []string{"GET ", "GET /estimate", "GET /socket", "POST /build", "PUT /orders/KP-K", "DELETE /orders/KP-K"} {
		method, path, _ := strings.Cut(route, " ")
		if status := guest.Do(method, "/admin/tables"+path, nil).Status; status != http.StatusForbidden {
			t.Errorf("%s gave a guest %d", route, status)
		}
	}

	host.Post("/admin/tables/build", nil).OK()
	view := awaitOverview(host, func(view tablesapi.TablesOverview) bool { return view.Standard.State == "failed" })
	if view.Failure.Fault != "bad-folder" || !strings.Contains(view.Failure.Cause, "a file") {
		t.Errorf("the failure is %+v", view.Failure)
	}
}
