package pages

import (
	"slices"
	"strings"
	"testing"
)

func TestMenuMarksThePagesSection(t *testing.T) {
	for path, want := range map[string]string{
		"/":                   "play",
		"/game/abc":           "play",
		"/lessons/horse":      "learn",
		"/library/import":     "study",
		"/review":             "study",
		"/review/abc":         "study",
		"/players/red-player": "club",
		"/club":               "club",
		"/events/abc":         "club",
		"/leaderboard":        "club",
		"/admin":              "club",
		"/signin":             "",
		"/gamekeeper":         "",
	} {
		var marked []string
		for _, section := range navigation(path, true) {
			if section.Current {
				marked = append(marked, section.Name)
			}
		}
		if got := strings.Join(marked, ", "); got != want {
			t.Errorf("%s marks %q, want %q", path, got, want)
		}
	}
}

func TestOnlyAnAdminsMenuLeadsToTheAdminPage(t *testing.T) {
	for _, admin := range []bool{false, true} {
		listed := slices.ContainsFunc(navigation("/", admin), func(s section) bool {
			return slices.Contains(s.Links, link{Page: "admin", Path: "/admin"})
		})
		if listed != admin {
			t.Errorf("with admin %t, the link is listed: %t", admin, listed)
		}
	}
}
