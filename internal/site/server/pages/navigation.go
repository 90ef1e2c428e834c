package pages

import (
	"slices"
	"strings"
)

// A section is one heading of the site's menu. Its text is the message site.nav.NAME.
type section struct {
	Name    string
	Links   []link
	Current bool
	// unlisted are the paths of the section's pages that the menu has no link to.
	unlisted []string
}

// A link leads to a page. Its text is the message site.nav.PAGE.
type link struct {
	Page    string
	Path    string
	Current bool
}

// navigation returns the menu, with the place of the given path marked.
func navigation(currentPath string, admin bool) []section {
	club := []link{{Page: "clubhouse", Path: "/club"}, {Page: "events", Path: "/events"}, {Page: "people", Path: "/people"}}
	if admin {
		club = append(club, link{Page: "admin", Path: "/admin"})
	}
	menu := []section{
		{Name: "play", unlisted: []string{"/game"}, Links: []link{
			{Page: "home", Path: "/"},
			{Page: "new_game", Path: "/new"},
			{Page: "lobby", Path: "/lobby"},
			{Page: "inbox", Path: "/inbox"},
		}},
		{Name: "learn", unlisted: []string{"/sets", "/join", "/homework"}, Links: []link{
			{Page: "rules", Path: "/rules"},
			{Page: "lessons", Path: "/lessons"},
			{Page: "puzzles", Path: "/puzzles"},
			{Page: "endgames", Path: "/endgames"},
			{Page: "classes", Path: "/classes"},
		}},
		{Name: "study", unlisted: []string{"/review", "/mistakes", "/prepare"}, Links: []link{
			{Page: "analysis", Path: "/analysis"},
			{Page: "editor", Path: "/editor"},
			{Page: "arbiter", Path: "/arbiter"},
			{Page: "library", Path: "/library"},
			{Page: "explorer", Path: "/explorer"},
			{Page: "repertoire", Path: "/repertoire"},
		}},
		{Name: "club", unlisted: []string{"/leaderboard", "/stats", "/players", "/setup"}, Links: club},
	}
	for i := range menu {
		menu[i].Current = slices.ContainsFunc(menu[i].unlisted, func(path string) bool { return isWithin(currentPath, path) })
		for j, link := range menu[i].Links {
			if isWithin(currentPath, link.Path) {
				menu[i].Current = true
				menu[i].Links[j].Current = true
			}
		}
	}
	return menu
}

func isWithin(path, parent string) bool {
	return path == parent || strings.HasPrefix(path, parent+"/")
}
