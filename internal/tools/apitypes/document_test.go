package main

import (
	"slices"
	"testing"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

func TestSocketMessagesAreToldApartByTheirType(t *testing.T) {
	type move struct {
		Ply int `json:"ply"`
	}
	document := huma.DefaultConfig("Test", "1").OpenAPI
	addSockets(document, server.SocketProtocol{
		Path:     "/api/v1/table",
		Received: map[string]any{"move": move{}},
		Sent:     map[string]any{"moved": move{}, "pong": struct{}{}},
	})
	socket := document.Components.Schemas.Map()["Sockets"].Properties["/table"]

	for _, want := range []struct {
		direction string
		index     int
		kind      string
		required  []string
	}{
		{"received", 0, "move", []string{"type"}},
		{"sent", 0, "moved", []string{"ply", "type"}},
		{"sent", 1, "pong", []string{"type"}},
	} {
		message := socket.Properties[want.direction].OneOf[want.index]
		kinds := message.Properties["type"].Enum
		if !slices.Equal(kinds, []any{want.kind}) || !slices.Equal(message.Required, want.required) {
			t.Errorf("got the type %v, which requires %v; want %+v", kinds, message.Required, want)
		}
	}
}
