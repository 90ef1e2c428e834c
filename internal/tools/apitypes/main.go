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

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/analysisapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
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
	document, err := siteDocument()
	if err != nil {
		return err
	}
	shortenPaths(document)
	addSockets(document, gameapi.GameProtocol(), analysisapi.EngineProtocol(), clubapi.LobbyProtocol())

	content, err := json.Marshal(document)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	return os.WriteFile(name, content, 0o644)
}

// siteDocument builds the site on an empty database, and never starts it.
func siteDocument() (*huma.OpenAPI, error) {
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
	built, err := site.New(db, server.Options{})
	if err != nil {
		return nil, err
	}
	return built.OpenAPI(), nil
}
