package server

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
)

// These two variables are the only way that huma offers to set them.
func init() {
	huma.NewError = requestProblem
	huma.DefaultArrayNullable = false
}

// Operation adds an operation to the API and its OpenAPI document. The path is
// relative to /api/v1. The handler can call VisitorFrom and RequireUser, and may
// return any error: see Server.Explain. Bodies are limited to 16 KiB unless the
// operation sets MaxBodyBytes.
func Operation[In, Out any](s *Server, operation huma.Operation, handler func(context.Context, *In) (*Out, error)) {
	operation.Path = apiPrefix + operation.Path
	if operation.MaxBodyBytes == 0 {
		operation.MaxBodyBytes = maxBody
	}
	if operation.BodyReadTimeout == 0 {
		operation.BodyReadTimeout = bodyTime(operation.MaxBodyBytes)
	}
	huma.Register(s.api, operation, func(ctx context.Context, input *In) (*Out, error) {
		output, err := handler(ctx, input)
		if err != nil {
			problem := s.Explain(ctx, err)
			problem.setHeaders(VisitorFrom(ctx).header)
			return nil, problem
		}
		return output, nil
	})
}

// Get describes a GET operation by its path, its ID and a summary.
func Get(path, id, summary string) huma.Operation { return describe(http.MethodGet, path, id, summary) }

// Post is like Get.
func Post(path, id, summary string) huma.Operation {
	return describe(http.MethodPost, path, id, summary)
}

// Put is like Get.
func Put(path, id, summary string) huma.Operation { return describe(http.MethodPut, path, id, summary) }

// Delete is like Get.
func Delete(path, id, summary string) huma.Operation {
	return describe(http.MethodDelete, path, id, summary)
}

func describe(method, path, id, summary string) huma.Operation {
	tag, _, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	return huma.Operation{Method: method, Path: path, OperationID: id, Summary: summary, Tags: []string{tag}}
}

// Created makes an operation answer with status 201.
func Created(operation huma.Operation) huma.Operation {
	operation.DefaultStatus = http.StatusCreated
	return operation
}

// Reply is an operation's output when that is only a JSON body.
type Reply[T any] struct{ Body T }

// ReplyWith turns a body and an error into what a handler returns.
func ReplyWith[T any](body T, err error) (*Reply[T], error) {
	if err != nil {
		return nil, err
	}
	return &Reply[T]{Body: body}, nil
}

// OpenAPI returns the description of all operations added so far.
func (s *Server) OpenAPI() *huma.OpenAPI { return s.api.OpenAPI() }

func (s *Server) newAPI() huma.API {
	config := huma.DefaultConfig("Chuhe", "1")
	config.Info.Description = "Play and study xiangqi. Moves are ICCS; errors are RFC 9457 problem documents."
	config.OpenAPIPath, config.DocsPath, config.SchemasPath = "", "", ""
	config.CreateHooks = nil
	config.Formats = map[string]huma.Format{"application/json": boundedJSON(), "json": boundedJSON()}
	config.Transformers = []huma.Transformer{translateProblem}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":   {Type: "http", Scheme: "bearer"},
		"session": {Type: "apiKey", In: "cookie", Name: plainCookie},
	}
	config.Security = []map[string][]string{{"token": {}}, {"session": {}}, {}}

	api := humago.New(operationMux{s}, config)
	api.UseMiddleware(s.admitOperation)

	document := sync.OnceValues(func() ([]byte, error) { return json.Marshal(api.OpenAPI()) })
	s.HandleStatic("GET "+apiPrefix+"/openapi.json", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		content, err := document()
		if err != nil {
			s.WriteProblem(w, r, err)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Write(content)
	}))
	return api
}

// operationMux is where huma mounts its handlers.
type operationMux struct{ *Server }

func (m operationMux) HandleFunc(pattern string, handler func(http.ResponseWriter, *http.Request)) {
	m.HandleStatic(pattern, m.withVisitor(http.HandlerFunc(handler)))
}

func translateProblem(ctx huma.Context, _ string, body any) (any, error) {
	problem, ok := body.(*Problem)
	if !ok {
		return body, nil
	}
	if problem.Status == http.StatusRequestEntityTooLarge && problem.Detail == "" {
		problem = TooLarge(ctx.Operation().MaxBodyBytes)
	}
	return problem.in(VisitorFrom(ctx.Context()).Text), nil
}

// File is an operation's output that a browser saves.
type File struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}
