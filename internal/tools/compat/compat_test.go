package compat

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// An edit replaces text in the source of a release. It must break the promise
// about one subject, or nothing if that is empty.
type edit struct{ name, old, new, breaks string }

func checkEdits(t *testing.T, release string, describe func(*testing.T, string) *Surface, edits []edit) {
	baseline := describe(t, release).Baseline()
	for _, edit := range edits {
		t.Run(edit.name, func(t *testing.T) {
			if !strings.Contains(release, edit.old) {
				t.Fatalf("the release has no %q", edit.old)
			}
			changed := describe(t, strings.Replace(release, edit.old, edit.new, 1))
			expectBreak(t, changed.Breaks(baseline), edit.breaks)
		})
	}
}

func expectBreak(t *testing.T, breaks []string, subject string) {
	t.Helper()
	report := strings.Join(breaks, "\n")
	if (subject == "") != (report == "") || !strings.Contains(report, subject) {
		t.Errorf("got the breaks %q, want one of %q", breaks, subject)
	}
}

func TestGoAPI(t *testing.T) {
	const release = `package p
		const Limit = 10
		var Default Options
		type Level int
		type base struct{ Seed int }
		type Options struct { base; Depth int; secret int }
		type Source interface{ Next() Level }
		type Sealed interface{ seal() }
		type handle struct{}
		func (handle) Close() {}
		func (Options) Valid() bool { return true }
		func (*Options) Reset() {}
		func Open(name string, sizes ...int) *handle { return nil }
		func Largest[T any](all []T) {}
		// more`
	checkEdits(t, release, describeSource, []edit{
		{"a removed function", "func Open", "func open", "p.Open"},
		{"a changed parameter", "name string", "name []byte", "p.Open"},
		{"no longer variadic", "...int", "[]int", "p.Open"},
		{"a changed field", "Depth int", "Depth uint", "p.Options.Depth"},
		{"a removed promoted field", "Seed int", "seed int", "p.Options.Seed"},
		{"a changed underlying type", "Level int", "Level string", "p.Level"},
		{"a changed constant", "= 10", "= 11", "p.Limit"},
		{"a changed variable", "Default Options", "Default *Options", "p.Default"},
		{"no longer comparable", "secret int", "secret []int", "p.Options: comparable"},
		{"a method that now needs a pointer", "(Options) Valid", "(*Options) Valid", "p.Options.Valid"},
		{"a method added to an interface", "Next() Level", "Next() Level; Stop()", "requires the method Stop"},
		{"an interface that is now sealed", "Next() Level", "Next() Level; stop()", "p.Source"},
		{"a method lost by an unexported result", "(handle) Close", "(handle) close", "p.handle.Close"},
		{"a stricter constraint", "T any", "T comparable", "p.Largest"},

		{"new names", "// more", "type Sink interface{ Put() }; func New() {}; func (Level) Up() {}", ""},
		{"a new field", "secret int", "Width int", ""},
		{"a renamed parameter", "name string", "path string", ""},
		{"a method that needs no pointer now", "(*Options) Reset", "(Options) Reset", ""},
		{"a method added to a sealed interface", "seal()", "seal(); More()", ""},
	})
}

func describeSource(t *testing.T, source string) *Surface {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "p.go", source, 0)
	must.Succeed(t, err)
	pkg, err := new(types.Config).Check("module/p", positions, []*ast.File{file}, nil)
	must.Succeed(t, err)
	return GoAPI("module", pkg)
}

func TestOpenAPI(t *testing.T) {
	const release = `{
		"paths": {"/games": {"post": {
			"operationId": "create",
			"parameters": [{"name": "lang", "in": "query", "schema": {"type": "string"}}],
			"requestBody": {"content": {"application/json": {"schema": {
				"type": "object", "required": ["side"], "properties": {
					"side": {"type": "string", "enum": ["red", "black"]},
					"level": {"type": "integer", "minimum": 1, "maximum": 10, "default": 3}}}}}},
			"responses": {"201": {"content": {"application/json": {"schema": {"$ref": "#/Game"}}}}}}}},
		"components": {"schemas": {"Game": {"type": "object", "required": ["id"], "properties": {
			"id": {"type": "string"},
			"rematches": {"type": "array", "items": {"$ref": "#/Game"}}}}}}}`
	describe := func(t *testing.T, document string) *Surface {
		surface, err := OpenAPI([]byte(document))
		must.Succeed(t, err)
		return surface
	}
	checkEdits(t, release, describe, []edit{
		{"a moved route", "/games", "/matches", "POST /games"},
		{"another status", "201", "200", "POST /games 201"},
		{"a removed parameter", `"lang"`, `"language"`, "query lang"},
		{"a parameter that is now required", `"in": "query"`, `"in": "query", "required": true`, "requires query lang"},
		{"a body that is now required", `"requestBody": {`, `"requestBody": {"required": true, `, "requires a body"},
		{"a new required field", `["side"], "properties": {`, `["side", "fen"], "properties": {"fen": {},`, "requires the field fen"},
		{"a changed type", `"integer"`, `"string"`, "body.level"},
		{"a changed default", `"default": 3`, `"default": 4`, "default 3"},
		{"a removed value", `"red", `, ``, `may be "red"`},
		{"a lower maximum", `"maximum": 10`, `"maximum": 9`, "at most 9"},
		{"a higher minimum", `"minimum": 1`, `"minimum": 2`, "at least 2"},
		{"a new limit", `{"type": "string"}`, `{"type": "string", "maxLength": 5}`, "at most 5 characters"},
		{"a removed field of the reply", `"rematches"`, `"others"`, "201.rematches"},
		{"a reply's field that may be absent", `["id"]`, `[]`, "201.id: string; always present"},
		{"a reply's field that may be null", `"id": {"type": "string"`, `"id": {"type": ["string", "null"]`, "201.id"},

		{"a new route", `"paths": {`, `"paths": {"/seeks": {"post": {"requestBody": {"required": true}}},`, ""},
		{"a new optional field with rules of its own", `"level":`, `"clock": {"required": ["days"]}, "level":`, ""},
		{"a field that is now optional", `["side"]`, `[]`, ""},
		{"a reply's field that is now always there", `["id"]`, `["id", "rematches"]`, ""},
		{"a new value", `"red"`, `"red", "random"`, ""},
		{"wider limits", `"minimum": 1, "maximum": 10`, `"minimum": 0, "maximum": 20`, ""},
		{"a new field of the reply", `["id"], "properties": {`, `["id", "fen"], "properties": {"fen": {},`, ""},
	})
}

func TestSockets(t *testing.T) {
	type move struct{ Ply int }
	type timedMove struct{ Ply, Lag int }
	type retypedMove struct{ Ply string }
	describe := func(received, sent any) *Surface {
		s := &Surface{}
		must.Succeed(t, s.AddSocket("/socket", map[string]any{"move": received}, map[string]any{"update": sent}))
		return s
	}
	baseline := describe(move{}, move{}).Baseline()
	expectBreak(t, describe(timedMove{}, timedMove{}).Breaks(baseline), "")
	expectBreak(t, describe(retypedMove{}, move{}).Breaks(baseline), "receives move.Ply")
	expectBreak(t, describe(move{}, struct{}{}).Breaks(baseline), "sends update.Ply")
}

func TestCommands(t *testing.T) {
	const release = `
		Level int short:"l" env:"LEVEL" default:"3"
		Side string enum:"red,black" default:"red" xor:"seat"
		Quiet bool
		File string arg:"" optional:""
		`
	checkEdits(t, release, describeCommand, []edit{
		{"a removed flag", "Quiet", "Silent", "--quiet"},
		{"a removed short flag", `short:"l"`, "", "also -l"},
		{"a renamed variable", "LEVEL", "STRENGTH", "$LEVEL"},
		{"a changed default", `"3"`, `"4"`, `default "3"`},
		{"a removed value", ",black", "", `"black"`},
		{"a switch that now takes a value", "Quiet bool", "Quiet int", "--quiet: switch"},
		{"a new required flag", "Quiet bool", "Quiet bool\nName string required:\"\"", "requires --name"},
		{"a removed argument", `arg:"" optional:""`, "", "argument 1"},
		{"an argument that is now required", `optional:""`, "", "requires argument 1"},
		{"flags that now exclude each other", "Quiet bool", `Quiet bool xor:"seat"`, "requires no --side"},

		{"a new flag that excludes an old one", "Quiet bool", "Quiet bool\nWatch bool xor:\"seat\"", ""},
		{"a new value", ",black", ",black,random", ""},
		{"a renamed argument", "File", "Path", ""},
		{"a new optional argument", `optional:""`, "optional:\"\"\nMore string arg:\"\" optional:\"\"", ""},
	})
	other := Commands(kong.Must(&struct{}{}, kong.Name("program")).Model)
	expectBreak(t, other.Breaks(describeCommand(t, release).Baseline()), "program play: command")
}

// describeCommand reads a field of kong's grammar from each line: its name, type and tags.
func describeCommand(_ *testing.T, source string) *Surface {
	zeros := map[string]any{"int": 0, "string": "", "bool": false}
	var fields []reflect.StructField
	for line := range strings.Lines(strings.TrimSpace(source)) {
		words := strings.Fields(line)
		tag := reflect.StructTag(strings.Join(words[2:], " "))
		fields = append(fields, reflect.StructField{Name: words[0], Type: reflect.TypeOf(zeros[words[1]]), Tag: tag})
	}
	play := kong.DynamicCommand("play", "", "", reflect.New(reflect.StructOf(fields)).Interface())
	return Commands(kong.Must(&struct{}{}, kong.Name("program"), play).Model)
}

func TestEngineOptions(t *testing.T) {
	const release = "option name Move Limit type spin default 100 min 2 max 1000\n" +
		"option rules type combo default wxf var wxf var casual\nuciok\n"
	describe := func(_ *testing.T, greeting string) *Surface {
		s := &Surface{}
		s.AddEngineOptions("uci", greeting)
		return s
	}
	checkEdits(t, release, describe, []edit{
		{"a renamed option", "Move Limit", "MoveLimit", "option Move Limit"},
		{"a changed default", "default 100", "default 120", "default 100"},
		{"a narrower range", "max 1000", "max 500", "at most 500"},
		{"a removed choice", " var casual", "", "may be casual"},

		{"a wider range", "min 2 max 1000", "min 1 max 2000", ""},
		{"a new option", "uciok", "option name Book type spin default 1 min 1 max 2\nuciok", ""},
	})
}
