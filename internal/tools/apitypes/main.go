// Command apitypes writes the OpenAPI document from which the types of the
// site's scripts are generated. It is the one that the site serves, with paths
// relative to /api/v1 and a further schema for the sockets. See docs/web.md.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/site"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: apitypes OUTPUT.json")
		os.Exit(2)
	}
	if err := write(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "apitypes:", err)
		os.Exit(1)
	}
}

func write(name string) error {
	built, err := buildSite()
	if err != nil {
		return err
	}
	document := built.OpenAPI()
	shortenPaths(document)
	addSockets(document, built.Sockets()...)

	content, err := json.Marshal(document)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o644)
}

// buildSite builds the site on an empty database, and never starts it.
func buildSite() (*server.Server, error) {
	folder, err := os.MkdirTemp("", "chuhe-apitypes")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	db, err := store.Open(context.Background(), filepath.Join(folder, "empty.db"), nil)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return site.New(db, server.Options{})
}
