// Package web embeds the sources of the site's pages: templates, TypeScript, CSS and images.
// It exists because a Go program can embed only files below a package's own folder, and is
// not part of the public library.
package web

import "embed"

// Files holds the folders templates, scripts, styles and images.
//
//go:embed templates scripts styles images
var Files embed.FS
