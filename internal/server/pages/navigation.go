package pages

import "strings"

// A section is one heading of the site's menu. Its text is the message site.nav.NAME.
type section struct {
	Name    string
	Links   []link
	Current bool
}

// A link leads to a page. Its text is the message site.nav.PAGE.
type link struct {
	Page    string
	Path    string
	Current bool
}

// navigation returns the menu, with the place of the given path marked.
func navigation(currentPath string) []section {
	menu := []section{
		{Name: "play", Links: []link{
			{Page: "home", Path: "/"},
			{Page: "lobby", Path: "/lobby"},
		}},
		{Name: "learn", Links: []link{
			{Page: "rules", Path: "/rules"},
			{Page: "lessons", Path: "/lessons"},
			{Page: "puzzles", Path: "/puzzles"},
		}},
		{Name: "study", Links: []link{
			{Page: "analysis", Path: "/analysis"},
			{Page: "editor", Path: "/editor"},
			{Page: "library", Path: "/library"},
			{Page: "explorer", Path: "/explorer"},
		}},
		{Name: "club", Links: []link{
			{Page: "leaderboard", Path: "/leaderboard"},
			{Page: "stats", Path: "/stats"},
		}},
	}
	for i := range menu {
		for j, link := range menu[i].Links {
			if currentPath == link.Path || strings.HasPrefix(currentPath, link.Path+"/") {
				menu[i].Current = true
				menu[i].Links[j].Current = true
			}
		}
	}
	return menu
}
