// Package check applies `validate` struct tags and words the first failure so that it names the field.
package check

import (
	"errors"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-playground/validator/v10"

	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/text"
)

// Enum is a type with a fixed set of values, which the tag "enum" enforces.
type Enum interface{ Enum() []any }

// Rules that services also apply by hand.
var (
	Required   = errs.Rule("不能为空", "is required")
	NotAllowed = errs.Rule("的取值不正确", "has a value that is not allowed")
	Repeated   = errs.Rule("不能重复", "must not repeat")
)

// ownRule is a tag of ours, applied to a field's text.
type ownRule struct {
	holds   func(string) bool
	wording *errs.Error
}

var ownRules = map[string]ownRule{
	"phone": {
		func(s string) bool { return s == "" || text.Phone(s).Whole() },
		errs.Rule("应为完整的电话号码", "must be a whole phone number"),
	},
	"username": {
		regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{2,31}$`).MatchString,
		errs.Rule("应为 3 到 32 位字母或数字", "must be 3 to 32 letters or digits"),
	},
	"idnumber": {
		regexp.MustCompile(`^(|\d{15}|\d{17}[\dxX])$`).MatchString,
		errs.Rule("应为 15 或 18 位", "must have 15 or 18 characters"),
	},
	"picture": {
		regexp.MustCompile(`^(?i:https?://[^\s"<>]+|[^\s"<>:]*)$`).MatchString,
		errs.Rule("应为图片的网址", "must be the URL of a picture"),
	},
	"password": {
		func(s string) bool { return len([]rune(s)) >= 6 && len(s) <= 72 },
		errs.Rule("至少 6 位，至多 72 字节", "must have at least 6 characters and at most 72 bytes"),
	},
}

var validate = newValidator()

func newValidator() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(func(field reflect.StructField) string {
		if field.Anonymous {
			return embedded
		}
		return WireName(field)
	})
	register := func(tag string, holds func(reflect.Value) bool) {
		if err := v.RegisterValidation(tag, func(f validator.FieldLevel) bool { return holds(f.Field()) }); err != nil {
			panic(err)
		}
	}
	for tag, rule := range ownRules {
		register(tag, func(value reflect.Value) bool { return rule.holds(value.String()) })
	}
	v.RegisterCustomTypeFunc(func(nullable reflect.Value) any { return nullable.FieldByName("Value").Interface() },
		patch.Nullable[int]{}, patch.Nullable[float64]{})
	register("enum", func(value reflect.Value) bool {
		enum, ok := value.Interface().(Enum)
		return ok && slices.Contains(enum.Enum(), value.Interface())
	})
	return v
}

// embedded stands in a field's path for a struct whose fields are inlined on the wire.
const embedded = "~"

// WireName returns the name that clients use for a field, or "" if they cannot set it.
func WireName(field reflect.StructField) string {
	for _, place := range []string{"path", "query", "header", "form", "json"} {
		if name, _, _ := strings.Cut(field.Tag.Get(place), ","); name != "" && name != "-" {
			return name
		}
	}
	return ""
}

var dottedPath = strings.NewReplacer(embedded+".", "", "[", ".", "]", "")

// Struct checks the struct that input points to.
func Struct(input any) error {
	err := validate.Struct(input)
	failures, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	path := strings.TrimPrefix(failures[0].Namespace(), reflect.TypeOf(input).Elem().Name()+".")
	return Field(dottedPath.Replace(path), wording(failures[0]))
}

// Rule is Struct for a caller that names the field itself: it returns the broken rule alone.
func Rule(input any) error {
	err := validate.Struct(input)
	if failures, ok := errors.AsType[validator.ValidationErrors](err); ok {
		return wording(failures[0])
	}
	return err
}

// Field puts a field's name in front of the rule that it broke.
func Field(path string, rule *errs.Error) *errs.Error {
	named := rule.At(path)
	named.Text = errs.Text{ZH: label(path) + rule.Text.ZH, EN: path + " " + rule.Text.EN}
	return named
}

func wording(failure validator.FieldError) *errs.Error {
	if rule, ok := ownRules[failure.Tag()]; ok {
		return rule.wording
	}
	switch failure.Tag() {
	case "required":
		return Required
	case "unique":
		return Repeated
	case "min", "max":
		return boundWording(failure)
	}
	return NotAllowed
}

func boundWording(failure validator.FieldError) *errs.Error {
	bound, side := failure.Param(), errs.Text{ZH: "至多", EN: "at most"}
	if failure.Tag() == "min" {
		side = errs.Text{ZH: "至少", EN: "at least"}
	}
	switch kind := failure.Kind(); {
	case (kind == reflect.String || kind == reflect.Slice) && failure.Tag() == "min" && bound == "1":
		return Required
	case kind == reflect.String:
		return errs.Rule("%s %s 个字", "must have %s %s characters").With(side, bound)
	case kind == reflect.Slice:
		return errs.Rule("%s %s 项", "must have %s %s entries").With(side, bound)
	case failure.Type() == reflect.TypeFor[money.Fen]():
		fen, _ := strconv.ParseInt(bound, 10, 64) // The validator has already parsed it.
		bound = money.Fen(fen).String()
	}
	return errs.Rule("%s为 %s", "must be %s %s").With(side, bound)
}

// Present refuses an input that lacks one of the named fields. It is for inputs whose fields are
// optional when updating but needed when creating.
func Present(input any, names ...string) error {
	value := reflect.ValueOf(input)
	for _, field := range reflect.VisibleFields(value.Type()) {
		if name := WireName(field); slices.Contains(names, name) && value.FieldByIndex(field.Index).IsZero() {
			return Field(name, Required)
		}
	}
	return nil
}
