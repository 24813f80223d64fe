package openapi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/patch"
)

// direction matters because a reply always has its fields, and a request may leave most out.
type direction bool

const (
	request direction = true
	answer  direction = false
)

// schemas turns Go types into schemas, naming each struct once for each direction.
type schemas struct {
	named  openapi3.Schemas
	owners map[string]reflect.Type
	err    error
}

func newSchemas() *schemas {
	return &schemas{named: openapi3.Schemas{}, owners: map[string]reflect.Type{}}
}

func null() *openapi3.Schema { return &openapi3.Schema{Nullable: true, Enum: []any{nil}} }

func text(pattern string) *openapi3.Schema { return openapi3.NewStringSchema().WithPattern(pattern) }

func (s *schemas) of(t reflect.Type, d direction) *openapi3.SchemaRef {
	switch {
	case t == reflect.TypeFor[money.Fen]():
		return openapi3.NewFloat64Schema().NewRef()
	case t == reflect.TypeFor[clock.Instant]():
		moment := text(`^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d$`)
		moment.Nullable, moment.Example = d == answer, "2027-01-31 12:00:00"
		return moment.NewRef()
	case t == reflect.TypeFor[clock.Day]():
		return openapi3.NewStringSchema().WithFormat("date").NewRef()
	case t == reflect.TypeFor[clock.TimeOfDay]():
		return text(`^\d\d:\d\d$`).NewRef()
	case patch.IsNullable(t):
		value, _ := t.FieldByName("Value")
		return nullable(s.of(value.Type.Elem(), d))
	case t.Kind() == reflect.Pointer && d == answer:
		return nullable(s.of(t.Elem(), d))
	case t.Kind() == reflect.Pointer:
		return s.of(t.Elem(), d)
	case t.Kind() == reflect.Slice:
		return (&openapi3.Schema{Type: &openapi3.Types{"array"}, Items: s.of(t.Elem(), d)}).NewRef()
	case t.Kind() == reflect.Struct && t.NumField() == 0:
		return null().NewRef()
	case t.Kind() == reflect.Struct:
		return s.object(t, d)
	}
	return scalar(t).NewRef()
}

func scalar(t reflect.Type) *openapi3.Schema {
	schema, zero := openapi3.NewStringSchema(), reflect.Zero(t)
	switch {
	case t.Kind() == reflect.Bool:
		schema = openapi3.NewBoolSchema()
	case zero.CanInt():
		schema = openapi3.NewIntegerSchema()
	case zero.CanFloat():
		schema = openapi3.NewFloat64Schema()
	}
	if enum, ok := zero.Interface().(check.Enum); ok {
		for _, value := range enum.Enum() {
			schema.Enum = append(schema.Enum, literal(schema, fmt.Sprint(value)))
		}
	}
	return schema
}

// literal reads a value that is written in a tag.
func literal(schema *openapi3.Schema, written string) (value any) {
	if schema.Type.Is("string") || json.Unmarshal([]byte(written), &value) != nil {
		return written
	}
	return value
}

func nullable(ref *openapi3.SchemaRef) *openapi3.SchemaRef {
	if ref.Ref != "" {
		return (&openapi3.Schema{Nullable: true, AllOf: openapi3.SchemaRefs{ref}}).NewRef()
	}
	ref.Value.Nullable = true
	return ref
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// nameOf gives dish.Dish as Dish, order.Line as OrderLine, and page.Of[dish.Dish] as DishPage.
func nameOf(t reflect.Type, d direction) string {
	if records, paged := t.FieldByName("Records"); paged {
		return nameOf(records.Type.Elem(), d) + "Page"
	}
	name, owner := capitalized(t.Name()), capitalized(path.Base(t.PkgPath()))
	if !strings.HasPrefix(name, owner) {
		name = owner + name
	}
	if d == request && !strings.HasSuffix(name, "Input") {
		name += "Input"
	}
	return name
}

func (s *schemas) object(t reflect.Type, d direction) *openapi3.SchemaRef {
	name := nameOf(t, d)
	if owner, known := s.owners[name]; known && owner != t {
		s.err = errors.Join(s.err, fmt.Errorf("%v and %v are both named %s", owner, t, name))
	} else if !known {
		s.owners[name], s.named[name] = t, s.properties(t, d).NewRef()
	}
	return openapi3.NewSchemaRef("#/components/schemas/"+name, s.named[name].Value)
}

func (s *schemas) properties(t reflect.Type, d direction) *openapi3.Schema {
	object, example := openapi3.NewObjectSchema(), map[string]any{}
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		property := s.field(field, d)
		object.Properties[name] = property
		if d == answer && options == "" || d == request && isRequired(field) {
			object.Required = append(object.Required, name)
		}
		if value := exampleOf(field, property.Value); d == request && value != nil {
			example[name] = value
		}
	}
	// Swagger UI would otherwise send every optional field with a made-up value.
	if d == request {
		object.Example = example
	}
	return object
}

// exampleOf returns the value that a request's example gives a field, or nil to leave it out.
func exampleOf(field reflect.StructField, schema *openapi3.Schema) any {
	switch {
	case field.Tag.Get("example") != "":
		return schema.Example
	case !isRequired(field) && !strings.HasPrefix(field.Tag.Get("doc"), "Needed to create"):
		return nil
	case schema.Example != nil:
		return schema.Example
	case schema.Type.Is("array"):
		return []any{cmp.Or(schema.Items.Value.Example, any(1.0))}
	case schema.Type.Is("string"):
		return "string"
	}
	return literal(schema, "1")
}

// rules returns the validation rules of the field itself, without those of its elements.
func rules(field reflect.StructField) []string {
	own, _, _ := strings.Cut(field.Tag.Get("validate"), "dive")
	return strings.Split(own, ",")
}

func isRequired(field reflect.StructField) bool { return slices.Contains(rules(field), "required") }

func (s *schemas) field(field reflect.StructField, d direction) *openapi3.SchemaRef {
	ref := s.of(field.Type, d)
	if ref.Ref != "" {
		return ref
	}
	schema := ref.Value
	schema.Description = field.Tag.Get("doc")
	if field.Tag.Get("nullable") == "false" || isRequired(field) {
		schema.Nullable = false
	}
	if written := field.Tag.Get("example"); written != "" {
		schema.Example = literal(schema, written)
	}
	if d == request {
		constrain(schema, field)
	}
	return ref
}

func constrain(schema *openapi3.Schema, field reflect.StructField) {
	for _, rule := range rules(field) {
		name, argument, _ := strings.Cut(rule, "=")
		bound, _ := strconv.ParseFloat(argument, 64) // Only min and max use it, and theirs are numbers.
		if t := field.Type; t == reflect.TypeFor[money.Fen]() || t == reflect.TypeFor[*money.Fen]() {
			bound = money.Fen(bound).Float()
		}
		switch isText, isList := schema.Type.Is("string"), schema.Type.Is("array"); {
		case name == "oneof":
			for value := range strings.FieldsSeq(argument) {
				schema.Enum = append(schema.Enum, literal(schema, value))
			}
		case name == "min" && isText:
			schema.WithMinLength(int64(bound))
		case name == "max" && isText:
			schema.WithMaxLength(int64(bound))
		case name == "min" && isList:
			schema.WithMinItems(int64(bound))
		case name == "max" && isList:
			schema.WithMaxItems(int64(bound))
		case name == "min":
			schema.WithMin(bound)
		case name == "max":
			schema.WithMax(bound)
		}
	}
}
