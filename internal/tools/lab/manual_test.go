package main

import (
	"testing"

	"github.com/alecthomas/kong"

	"github.com/chuhe-xiangqi/chuhe/e2e/manual"
)

func TestDocumentedCommandsFitTheGrammar(t *testing.T) {
	pages, err := manual.Read("../../..")
	if err != nil {
		t.Fatal(err)
	}
	grammar := kong.Must(&struct{}{}, append(commands, kong.Name("lab"))...).Model
	for _, page := range pages {
		for _, err := range page.CheckUsage(grammar) {
			t.Error(err)
		}
	}
}
