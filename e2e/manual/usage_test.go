package manual

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/cli"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// The commands of lab are checked in its own package, which alone knows them.
func TestCommandsFitTheGrammar(t *testing.T) {
	for _, page := range readPages(t) {
		for _, err := range page.CheckUsage(cli.Model()) {
			t.Error(err)
		}
	}
}

func TestCheckUsageFindsDrift(t *testing.T) {
	for source, want := range map[string]string{
		"`chuhe import [--db …] PATH…` and `chuhe admin`":   "",
		"```sh\nchuhe diagram --flip -o a.svg | cat\n```":   "",
		"`chuhe perft --no-divide 3`":                       "perft has no flag --no-divide",
		"`chuhe judges`":                                    "chuhe does not take judges",
		"`chuhe perft --divide 3 4`":                        "perft does not take 4",
		"`go run ./cmd/chuhe serve --port 80`":              "serve has no flag --port",
		"```sh\nx=$(./chuhe diagram --pieces=runes)\n```":   "not runes",
		"```console\n$ chuhe admin \\\n promote\ndone\n```": "admin does not take promote",
		"```sh\nchuhe judge \"h2e2\n```":                    "closing quote",
	} {
		faults := parsePage("page.md", []byte(source)).CheckUsage(cli.Model())
		if (len(faults) == 0) != (want == "") || want != "" && !strings.Contains(faults[0].Error(), want) {
			t.Errorf("%q gives %v, want %q", source, faults, want)
		}
	}
}

func TestTargetsScriptsAndPackagesExist(t *testing.T) {
	makefile, err := os.ReadFile(path.Join(root, "Makefile"))
	must.Succeed(t, err)
	inCheckout := regexp.MustCompile(`^(\./(cmd|internal|e2e)|scripts)/[\w/-]+(\.\w+)?`)
	for _, page := range readPages(t) {
		commands, err := page.Commands()
		must.Succeed(t, err)
		for _, words := range commands {
			for i, word := range words {
				isTarget := i == 1 && words[0] == "make" && !strings.ContainsAny(word[:1], "-") && !strings.Contains(word, "=")
				if isTarget && !strings.Contains(string(makefile), "\n"+word+":") {
					t.Errorf("%s: the Makefile has no target %s", page.Name, word)
				}
				if _, err := os.Stat(path.Join(root, inCheckout.FindString(word))); err != nil {
					t.Errorf("%s: the checkout has no %s", page.Name, word)
				}
			}
		}
	}
}

var (
	routeSpan = regexp.MustCompile(`^(GET|POST|PUT|PATCH|DELETE) (?:…|/api/v1)?(/[^ ?]+)`)
	parameter = regexp.MustCompile(`\{\w+\}`)
)

// A span such as "POST …/join" may leave out the start of the path.
func TestRoutesExist(t *testing.T) {
	site := sitetest.New(t)
	var api struct{ Paths map[string]map[string]any }
	must.Succeed(t, json.Unmarshal(site.Visitor().Get("/openapi.json").OK().Body, &api))

	for _, page := range readPages(t) {
		for _, span := range page.Spans {
			route := routeSpan.FindStringSubmatch(span)
			if route == nil || strings.HasSuffix(route[2], "/socket") { // OpenAPI cannot describe a socket
				continue
			}
			method, end := route[1], parameter.ReplaceAllString(route[2], "{}")
			described := slices.ContainsFunc(slices.Collect(maps.Keys(api.Paths)), func(known string) bool {
				return api.Paths[known][strings.ToLower(method)] != nil && strings.HasSuffix(parameter.ReplaceAllString(known, "{}"), end)
			})
			if !described && !(method == "GET" && serves(t, site.URL+strings.Fields(span)[1])) {
				t.Errorf("%s: the site has no route %s", page.Name, span)
			}
		}
	}
}

func serves(t *testing.T, address string) bool {
	response, err := http.Get(address)
	if err != nil {
		t.Log(err)
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}
