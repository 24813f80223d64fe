package cluster_test

import (
	"crypto/rand"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
)

// probe is a bad value for one input. If it must be refused, the refusal has to name that input.
type probe struct {
	value      any
	mustRefuse bool
}

const unspeakable = "\x00🍜%_'\",\\?\r\n"

// oddTexts are tried in every parameter, and as strings in every field of every body.
var oddTexts = slices.Concat(
	[]string{"", "-1", "9007199254740991", "1e400", "0.001", "9999-12-31 23:59:59", unspeakable},
	sized(nil, []string{
		" ", "0", "2147483648", "-9223372036854775808", "18446744073709551616", "NaN", "null", "true", "１２", "1,1,1", "99999999.99",
		"0000-01-01", "9999-12-31", "1970-01-01 08:00:00", "2027-02-29", "24:00", "Local", "../../etc/passwd",
		"' OR 1=1 --", "IN (?)", "%s%n%!", "<script>", "=1+1", "\u202e\u0301\ufffd", "İß",
	}))

// place matches the fields that hold a host or URL. They get no value that could be one.
var place = regexp.MustCompile(`(?i)^(address|image)$|host|url`)

// textProbes suit a parameter as well as a field.
func textProbes(name string, schema *openapi3.Schema) []probe {
	probes := []probe{{strings.Repeat("长", 2001), true}}
	if place.MatchString(name) {
		return append(probes, probe{value: ""}, probe{value: unspeakable})
	}
	for _, odd := range oddTexts {
		probes = append(probes, probe{value: odd})
	}
	if longest := schema.MaxLength; longest != nil {
		probes = append(probes, probe{value: strings.Repeat("🍜", int(*longest))}, probe{strings.Repeat("🍜", int(*longest)+1), true})
	}
	if most := schema.Max; most != nil {
		probes = append(probes, probe{value: decimal(*most)}, probe{decimal(*most + 1), true})
	}
	return probes
}

func decimal(number float64) string { return strconv.FormatFloat(number, 'f', -1, 64) }

func fieldProbes(name string, schema *openapi3.Schema) []probe {
	probes := []probe{{value: nil}, {value: []any{}}, {value: []any{nil}}}
	switch {
	case schema.Type.Is("array"):
		probes = append(probes, probe{value: []M{{}}}, probe{"text", true}, probe{value: crowded(schema.Items.Value)})
		if most := schema.MaxItems; most != nil {
			entry := plausible(schema.Items.Value)
			probes = append(probes, probe{value: slices.Repeat([]any{entry}, int(*most))}, probe{slices.Repeat([]any{entry}, int(*most)+1), true})
		}
		return probes
	case schema.Type.Is("object"):
		return append(probes, probe{value: M{}}, probe{"text", true})
	}
	probes = append(probes, probe{[]M{{}}, true})
	return append(slices.Concat(probes, sized(nil, []probe{{strings.Repeat("9", 1_000_000), true}})), textProbes(name, schema)...)
}

// crowded is a list of the shortest entries, which take far more memory than they do text. At full size it fills a body.
func crowded(entry *openapi3.Schema) json.RawMessage {
	shortest := "1,"
	if entry.Type.Is("object") {
		shortest = "{},"
	}
	return json.RawMessage("[" + strings.TrimSuffix(strings.Repeat(shortest, sized(100_000, 1_000_000)/len(shortest)), ",") + "]")
}

// plausible builds a value that should pass, from a schema's examples.
func plausible(schema *openapi3.Schema) any {
	if !schema.Type.Is("object") {
		if schema.Example == nil {
			return 1
		}
		return schema.Example
	}
	example, _ := schema.Example.(M)
	object := M{}
	for name := range schema.Properties {
		switch {
		case name == "name" || name == "username":
			object[name] = rand.Text()[:12]
		case name == "id":
			object[name] = 1
		case example[name] != nil && !place.MatchString(name):
			object[name] = example[name]
		}
	}
	return object
}

// field is a place in a body, at any depth.
type field struct {
	// path is dotted, as a refusal gives it.
	path, name string
	schema     *openapi3.Schema
	// set puts a value there, with plausible objects on the way to it.
	set func(body M, value any)
}

func fieldsOf(object *openapi3.Schema) (fields []field) {
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		schema := object.Properties[name].Value
		fields = append(fields, field{name, name, schema, func(body M, value any) { body[name] = value }})
		inner, prefix := schema, name+"."
		if schema.Type.Is("array") {
			inner, prefix = schema.Items.Value, name+".0."
		}
		for _, deeper := range fieldsOf(inner) {
			fields = append(fields, field{prefix + deeper.path, deeper.name, deeper.schema, func(body M, value any) {
				entry := plausible(inner).(M)
				deeper.set(entry, value)
				if body[name] = entry; inner != schema {
					body[name] = []M{entry}
				}
			}})
		}
	}
	return fields
}
