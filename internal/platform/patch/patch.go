// Package patch applies edits in which an absent field is left unchanged.
package patch

import (
	"reflect"
)

// Nullable is a field in which null is a value of its own, distinct from absence.
type Nullable[T any] struct {
	Present bool
	Value   *T
}

// Set returns a present field.
func Set[T any](value *T) Nullable[T] { return Nullable[T]{Present: true, Value: value} }

// Fill marks the field as present and returns where its value goes.
func (n *Nullable[T]) Fill() any {
	n.Present = true
	return &n.Value
}

// Field is any Nullable.
type Field interface{ Fill() any }

var fieldType = reflect.TypeFor[Field]()

// IsNullable reports whether t is a Nullable.
func IsNullable(t reflect.Type) bool { return reflect.PointerTo(t).Implements(fieldType) }

// Apply copies each present field of the struct edit (a non-nil pointer or slice, or a Nullable)
// to the field of the same name in target. Fields of other types, or tagged patch:"-", are the caller's.
func Apply[T any](target *T, edit any) {
	to, from := reflect.ValueOf(target).Elem(), reflect.ValueOf(edit)
	for _, field := range reflect.VisibleFields(from.Type()) {
		if field.Tag.Get("patch") == "-" {
			continue
		}
		value, destination := from.FieldByIndex(field.Index), to.FieldByName(field.Name)
		switch kind := value.Kind(); {
		case IsNullable(field.Type):
			if value.FieldByName("Present").Bool() {
				destination.Set(value.FieldByName("Value"))
			}
		case kind == reflect.Slice && !value.IsNil():
			destination.Set(value)
		case kind == reflect.Pointer && !value.IsNil():
			destination.Set(value.Elem())
		}
	}
}
