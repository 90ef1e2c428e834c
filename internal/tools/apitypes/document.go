package main

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
)

// prefix is left out of routes by the scripts.
const prefix = "/api/v1"

func shortenPaths(document *huma.OpenAPI) {
	shortened := map[string]*huma.PathItem{}
	for path, item := range document.Paths {
		shortened[strings.TrimPrefix(path, prefix)] = item
	}
	document.Paths = shortened
}

// addSockets adds the schema Sockets, since OpenAPI has no place for them. For
// each path it lists the messages that the server has "sent" and "received".
func addSockets(document *huma.OpenAPI, protocols ...server.SocketProtocol) {
	registry := document.Components.Schemas
	sockets := map[string]*huma.Schema{}
	for _, protocol := range protocols {
		directions := map[string]*huma.Schema{"sent": {OneOf: messages(registry, protocol.Sent)}}
		if received := messages(registry, protocol.Received); received != nil {
			for _, message := range received {
				message.Required = []string{"type"} // a socket reads a missing field as zero
			}
			directions["received"] = &huma.Schema{OneOf: received}
		}
		sockets[strings.TrimPrefix(protocol.Path, prefix)] = object(directions)
	}
	registry.Map()["Sockets"] = object(sockets)
	// huma leaves out the schemas to which nothing refers.
	document.Extensions = map[string]any{"x-sockets": &huma.Schema{Ref: "#/components/schemas/Sockets"}}
}

// messages fixes the field "type" of each message, by which TypeScript tells them apart.
func messages(registry huma.Registry, values map[string]any) []*huma.Schema {
	var schemas []*huma.Schema
	for _, kind := range slices.Sorted(maps.Keys(values)) {
		schema := huma.SchemaFromType(registry, reflect.TypeOf(values[kind]))
		schema.Properties["type"] = &huma.Schema{Type: huma.TypeString, Enum: []any{kind}}
		if !slices.Contains(schema.Required, "type") {
			schema.Required = append(schema.Required, "type")
		}
		schemas = append(schemas, schema)
	}
	return schemas
}

func object(properties map[string]*huma.Schema) *huma.Schema {
	return &huma.Schema{Type: huma.TypeObject, Properties: properties, Required: slices.Sorted(maps.Keys(properties))}
}
