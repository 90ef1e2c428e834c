package compat

import (
	"go/types"
	"slices"
	"strings"
)

// GoAPI describes what the packages of a module export, with the types that a
// caller can reach through them but not name.
func GoAPI(module string, packages ...*types.Package) *Surface {
	api := goAPI{module: module, described: map[*types.TypeName]bool{}}
	for _, pkg := range packages {
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				api.describe(object)
			}
		}
	}
	return &api.Surface
}

type goAPI struct {
	Surface
	module    string
	described map[*types.TypeName]bool
}

func (a *goAPI) qualifier(pkg *types.Package) string {
	return strings.TrimPrefix(pkg.Path(), a.module+"/")
}

func (a *goAPI) name(object types.Object) string {
	return a.qualifier(object.Pkg()) + "." + object.Name()
}

func (a *goAPI) describe(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		a.note(a.name(object), "const %s = %s", a.spell(object.Type()), object.Val().ExactString())
	case *types.Var:
		a.note(a.name(object), "var %s", a.spell(object.Type()))
	case *types.Func:
		a.note(a.name(object), "%s", a.spell(object.Type()))
	case *types.TypeName:
		a.describeType(object)
	}
}

func (a *goAPI) describeType(object *types.TypeName) {
	if a.described[object] {
		return
	}
	a.described[object] = true
	subject := a.name(object)
	named, isDefined := object.Type().(*types.Named)
	if !isDefined {
		a.note(subject, "alias of %s", a.spell(object.Type()))
		return
	}
	kind := "type" + a.spellParameters(named.TypeParams())
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		a.note(subject, "%s struct", kind)
		a.describeFields(subject, underlying, []types.Type{named})
	case *types.Interface:
		a.note(subject, "%s interface", kind)
		a.describeRequirements(subject, underlying)
	default:
		a.note(subject, "%s %s", kind, a.spell(underlying))
	}
	if types.Comparable(named) {
		a.note(subject, "comparable")
	}
	a.describeMethods(subject, named)
}

// describeFields includes promoted fields. A struct may embed a pointer to
// itself, so within lists those on the way here.
func (a *goAPI) describeFields(subject string, fields *types.Struct, within []types.Type) {
	kind := "field"
	if len(within) > 1 {
		kind = "promoted field"
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if field.Exported() {
			a.note(subject+"."+field.Name(), "%s %s", kind, a.spell(field.Type()))
			if tag := fields.Tag(i); tag != "" {
				a.note(subject+"."+field.Name(), "tag %s", tag)
			}
		}
		embedded := field.Type()
		if pointer, ok := embedded.(*types.Pointer); ok {
			embedded = pointer.Elem()
		}
		if inner, ok := embedded.Underlying().(*types.Struct); ok && field.Embedded() && !slices.Contains(within, embedded) {
			a.describeFields(subject, inner, append(within, embedded))
		}
	}
}

func (a *goAPI) describeMethods(subject string, named *types.Named) {
	ofValue := types.NewMethodSet(named)
	all := ofValue
	if !types.IsInterface(named) {
		all = types.NewMethodSet(types.NewPointer(named))
	}
	for method := range all.Methods() {
		object := method.Obj()
		if !object.Exported() {
			continue
		}
		claim := "method " + a.spell(method.Type())
		if ofValue.Lookup(object.Pkg(), object.Name()) != nil {
			claim += and + "needs no pointer"
		}
		a.note(subject+"."+object.Name(), "%s", claim)
	}
}

// describeRequirements says what it takes to implement an interface. One that
// only its own package can implement may grow.
func (a *goAPI) describeRequirements(subject string, contract *types.Interface) {
	if !contract.IsMethodSet() {
		a.note(subject, "constraint %s", a.spell(contract))
	}
	methods := slices.Collect(contract.Methods())
	if slices.ContainsFunc(methods, func(method *types.Func) bool { return !method.Exported() }) {
		a.note(subject, requires+"an unexported method")
		return
	}
	for _, method := range methods {
		a.note(subject, requires+"the method %s", method.Name())
	}
}

// spell writes a type without the names of parameters, which callers never see.
// It describes each of the module's types that it meets.
func (a *goAPI) spell(t types.Type) string {
	switch t := types.Unalias(t).(type) {
	case *types.Signature:
		results := ""
		if t.Results().Len() > 0 {
			results = " " + a.spellTuple(t.Results(), false)
		}
		return "func" + a.spellParameters(t.TypeParams()) + a.spellTuple(t.Params(), t.Variadic()) + results
	case *types.Named:
		if pkg := t.Obj().Pkg(); pkg != nil && strings.HasPrefix(pkg.Path(), a.module+"/") {
			a.describeType(t.Origin().Obj())
		}
		for argument := range t.TypeArgs().Types() {
			a.spell(argument)
		}
	case interface{ Elem() types.Type }:
		a.spell(t.Elem())
	}
	return types.TypeString(types.Unalias(t), a.qualifier)
}

func (a *goAPI) spellTuple(tuple *types.Tuple, variadic bool) string {
	var words []string
	for variable := range tuple.Variables() {
		words = append(words, a.spell(variable.Type()))
	}
	if last := len(words) - 1; variadic {
		words[last] = "..." + strings.TrimPrefix(words[last], "[]")
	}
	return "(" + strings.Join(words, ", ") + ")"
}

func (a *goAPI) spellParameters(parameters *types.TypeParamList) string {
	if parameters.Len() == 0 {
		return ""
	}
	var words []string
	for parameter := range parameters.TypeParams() {
		words = append(words, parameter.Obj().Name()+" "+a.spell(parameter.Constraint()))
	}
	return "[" + strings.Join(words, ", ") + "]"
}
