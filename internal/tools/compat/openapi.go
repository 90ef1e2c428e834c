package compat

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

type operation struct {
	OperationID string
	Parameters  []struct {
		Name, In string
		Required bool
		Schema   *schema
	}
	RequestBody struct {
		Required bool
		Content  content
	}
	Responses map[string]struct {
		Headers map[string]any
		Content content
	}
}

// content holds a body's schema for each media type.
type content map[string]struct{ Schema *schema }

// OpenAPI describes the operations of an OpenAPI 3.1 document.
func OpenAPI(document []byte) (*Surface, error) {
	var api struct {
		Paths      map[string]map[string]operation
		Components struct {
			Schemas         map[string]*schema
			SecuritySchemes map[string]struct{ Type, Scheme, In, Name string }
		}
	}
	if err := json.Unmarshal(document, &api); err != nil {
		return nil, fmt.Errorf("read the OpenAPI document: %w", err)
	}
	s := &Surface{}
	for name, scheme := range api.Components.SecuritySchemes {
		words := strings.Fields(scheme.Type + " " + scheme.Scheme + " " + scheme.In + " " + scheme.Name)
		s.note("identity by "+name, "%s", strings.Join(words, " "))
	}
	for path, operations := range api.Paths {
		for method, operation := range operations {
			s.describeOperation(strings.ToUpper(method)+" "+path, operation, api.Components.Schemas)
		}
	}
	return s, nil
}

func (s *Surface) describeOperation(route string, op operation, named map[string]*schema) {
	request := schemaWalk{Surface: s, direction: fromClient, named: named}
	reply := schemaWalk{Surface: s, direction: fromServer, named: named}

	s.note(route, "operation %s", op.OperationID)
	for _, parameter := range op.Parameters {
		name := parameter.In + " " + parameter.Name
		request.describe(route+" "+name, parameter.Schema)
		if parameter.Required {
			s.note(route, requires+"%s", name)
		}
	}
	if op.RequestBody.Required {
		s.note(route, requires+"a body")
	}
	request.describeContent(route+" body", op.RequestBody.Content)
	for status, response := range op.Responses {
		subject := route + " " + status
		if status == "default" {
			// All operations share one kind of error, which is described once.
			subject = "error"
		}
		s.note(subject, "a reply")
		for header := range response.Headers {
			s.note(subject, "header %s", header)
		}
		reply.describeContent(subject, response.Content)
	}
}

func (w schemaWalk) describeContent(subject string, bodies content) {
	for mediaType, body := range bodies {
		if mediaType == "application/json" {
			w.describe(subject, body.Schema)
			continue
		}
		w.note(subject, "as %s", mediaType)
		w.describe(subject+" ("+mediaType+")", body.Schema)
	}
}

// AddSocket describes a socket's messages, given a Go value for each type of message.
func (s *Surface) AddSocket(path string, received, sent map[string]any) error {
	for kind, message := range received {
		if err := s.describeMessage(path+" receives "+kind, fromClient, message); err != nil {
			return err
		}
	}
	for kind, message := range sent {
		if err := s.describeMessage(path+" sends "+kind, fromServer, message); err != nil {
			return err
		}
	}
	return nil
}

func (s *Surface) describeMessage(subject string, way direction, message any) error {
	// huma's own names drop the package and the case, and so may collide.
	registry := huma.NewMapRegistry("#/", func(t reflect.Type, hint string) string {
		if t.Kind() == reflect.Pointer {
			t = t.Elem()
		}
		if t.Name() == "" {
			return hint
		}
		return t.String()
	})
	root := registry.Schema(reflect.TypeOf(message), true, "Message")
	encoded, err := json.Marshal(registry)
	if err != nil {
		return err
	}
	walk := schemaWalk{Surface: s, direction: way}
	if err := json.Unmarshal(encoded, &walk.named); err != nil {
		return err
	}
	if way == fromClient {
		// A socket reads a missing field as zero.
		for _, part := range walk.named {
			part.Required = nil
		}
	}
	walk.describe(subject, &schema{Ref: root.Ref})
	return nil
}
