package wire

import (
	"encoding"
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/text"
)

// ErrMalformed refuses a body that is not a JSON object.
var ErrMalformed = errs.New(errs.Malformed, "request.malformed", "请求内容不是有效的 JSON 对象", "The body is not a valid JSON object.")

var (
	wrongType  = errs.Rule("的类型不正确", "has the wrong type")
	notInteger = errs.Rule("应为整数", "must be a whole number")
	notNumber  = errs.Rule("应为数字", "must be a number")
	notBoolean = errs.Rule("应为 true 或 false", "must be true or false")
	notUTF8    = errs.Rule("应为 UTF-8 文本", "must be UTF-8 text")
)

// Decode reads a JSON object into target, ignoring unknown fields.
func (c *Codec) Decode(body []byte, target any) error {
	err := json.Unmarshal(body, target, c.options)
	if err == nil {
		return nil
	}
	mismatch, ok := errors.AsType[*json.SemanticError](err)
	if !ok || mismatch.JSONPointer == "" {
		return ErrMalformed.Wrap(err)
	}
	rule, ok := errors.AsType[*errs.Error](err)
	if !ok {
		rule = wrongType
	}
	return check.Field(strings.ReplaceAll(string(mismatch.JSONPointer[1:]), "/", "."), rule)
}

// readLeniently takes any JSON scalar for any Go scalar, by way of its text.
func (c *Codec) readLeniently(from *jsontext.Decoder, target any) error {
	if nullable, ok := target.(patch.Field); ok {
		return json.UnmarshalDecode(from, nullable.Fill())
	}
	value := reflect.ValueOf(target).Elem()
	if kind := from.PeekKind(); kind == 'n' || kind == '{' || kind == '[' || !isScalar(value.Type()) {
		return errors.ErrUnsupported
	}
	token, err := from.ReadToken()
	if err != nil {
		return err
	}
	return c.Set(value, token.String())
}

func isScalar(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() <= reflect.Float64 || t.Kind() == reflect.String
}

// Set stores typed text in a scalar, a pointer to one, or a slice of them written with commas.
// Blank text leaves anything but a string absent. A failure is a rule, to be named by check.Field.
func (c *Codec) Set(target reflect.Value, typed string) error {
	if !utf8.ValidString(typed) {
		return notUTF8
	}
	if !holdsText(target.Type()) && strings.TrimSpace(typed) == "" {
		return nil
	}
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch special := target.Addr().Interface().(type) {
	case *clock.Instant:
		var err error
		*special, err = clock.ParseInstant(typed, c.zone())
		return err
	case *text.PictureURL:
		url := text.Clean(typed)
		if own, ok := strings.CutPrefix(url, c.publicURL+"/"); ok {
			url = "/" + own
		}
		*special = text.PictureURL(url)
		return nil
	case encoding.TextUnmarshaler:
		return special.UnmarshalText([]byte(typed))
	}
	if target.Kind() == reflect.Slice {
		return c.setList(target, typed)
	}
	return setBasic(target, typed)
}

func holdsText(t reflect.Type) bool {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t.Kind() == reflect.String && t != reflect.TypeFor[clock.Day]()
}

func (c *Codec) setList(target reflect.Value, typed string) error {
	for item := range strings.FieldsFuncSeq(text.Narrow(typed), func(r rune) bool { return r == ',' || r == ' ' }) {
		element := reflect.New(target.Type().Elem()).Elem()
		if err := c.Set(element, item); err != nil {
			return err
		}
		target.Set(reflect.Append(target, element))
	}
	return nil
}

func setBasic(target reflect.Value, typed string) error {
	switch {
	case target.Kind() == reflect.String:
		target.SetString(text.Clean(typed))
	case target.CanInt():
		number, err := strconv.ParseInt(strings.TrimSuffix(text.Narrow(typed), ".0"), 10, 54) // What JavaScript holds exactly.
		if err != nil {
			return notInteger
		}
		target.SetInt(number)
	case target.CanFloat():
		number, err := strconv.ParseFloat(text.Narrow(typed), 64)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return notNumber
		}
		target.SetFloat(number)
	default:
		truth, err := strconv.ParseBool(text.Narrow(typed))
		if err != nil {
			return notBoolean
		}
		target.SetBool(truth)
	}
	return nil
}
