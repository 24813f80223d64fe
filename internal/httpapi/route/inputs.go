package route

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/gin-gonic/gin"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/wire"
)

// The most that a request may carry, in bytes.
const (
	MaxBody   = 1 << 20
	MaxUpload = 10 << 20
)

// Refusals of a request that cannot be read.
var (
	ErrTooLarge     = errs.New(errs.TooLarge, "request.too_large", "内容过大，不能超过 %d %s", "The request is too large. The limit is %d %s.")
	ErrCutShort     = errs.New(errs.Malformed, "request.malformed", "请求内容不完整", "The request's body was cut short.")
	ErrNotMultipart = errs.New(errs.Malformed, "request.malformed", "文件上传失败：请用 multipart/form-data 上传", "Send the file as multipart/form-data.")
)

// Parameter is an input field that comes from outside the JSON body.
type Parameter struct {
	// Place is path, query, header, or form for an uploaded file.
	Place string
	Name  string
	Field reflect.StructField
	// needed is checked while binding, which spares the busiest routes the validator.
	needed bool
}

// Inputs says where the fields of an input type come from.
type Inputs struct {
	Parameters []Parameter
	// HasBody is false for a route that never looks at a JSON body.
	HasBody bool
	// exchange is the index of a *gin.Context field, for a handler that needs cookies or the client's address.
	exchange []int
	checked  bool
}

func inputsOf(t reflect.Type) *Inputs {
	inputs := &Inputs{}
	for _, field := range reflect.VisibleFields(t) {
		if field.Type == reflect.TypeFor[*gin.Context]() {
			inputs.exchange = field.Index
		}
		rules := field.Tag.Get("validate")
		for _, place := range []string{"path", "query", "header", "form"} {
			if name := field.Tag.Get(place); name != "" {
				inputs.Parameters = append(inputs.Parameters, Parameter{place, name, field, place == "path" || rules == "required"})
				rules = strings.TrimPrefix(rules, "required")
			}
		}
		inputs.HasBody = inputs.HasBody || field.Tag.Get("json") != "" && field.Tag.Get("json") != "-"
		inputs.checked = inputs.checked || rules != ""
	}
	return inputs
}

func (inputs *Inputs) bind(c *gin.Context, codec *wire.Codec, in any) error {
	if inputs.HasBody && c.Request.ContentLength != 0 {
		body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, MaxBody))
		if err != nil {
			return Unreadable(err)
		}
		if len(bytes.TrimSpace(body)) > 0 {
			if err := codec.Decode(body, in); err != nil {
				return err
			}
		}
	}
	fields := reflect.ValueOf(in).Elem()
	for _, p := range inputs.Parameters {
		if err := p.bind(c, codec, fields.FieldByIndex(p.Field.Index)); err != nil {
			return err
		}
	}
	if inputs.checked {
		if err := check.Struct(in); err != nil {
			return err
		}
	}
	if inputs.exchange != nil {
		fields.FieldByIndex(inputs.exchange).Set(reflect.ValueOf(c))
	}
	return nil
}

func (p *Parameter) bind(c *gin.Context, codec *wire.Codec, field reflect.Value) error {
	var typed string
	switch p.Place {
	case "form":
		file, err := upload(c, p.Name)
		field.SetBytes(file)
		return err
	case "path":
		typed = c.Param(p.Name)
	case "header":
		typed = c.GetHeader(p.Name)
	default:
		if typed = c.Query(p.Name); field.Kind() == reflect.Slice {
			typed = strings.Join(c.QueryArray(p.Name), ",")
		}
	}
	if strings.TrimSpace(typed) == "" {
		if p.needed {
			return check.Field(p.Name, check.Required)
		}
		return nil
	}
	if err := codec.Set(field, typed); err != nil {
		return check.Field(p.Name, errs.Of(err))
	}
	return nil
}

// upload reads one named part into memory, so that nothing is left on disk.
func upload(c *gin.Context, name string) ([]byte, error) {
	const framing = 64 << 10
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, MaxUpload+framing)
	parts, err := c.Request.MultipartReader()
	if err != nil {
		return nil, ErrNotMultipart.At(name)
	}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return nil, check.Field(name, check.Required)
		}
		if err != nil {
			return nil, Unreadable(err)
		}
		if part.FormName() == name {
			file, err := io.ReadAll(http.MaxBytesReader(c.Writer, part, MaxUpload))
			if err != nil {
				return nil, Unreadable(err)
			}
			return file, nil
		}
	}
}

// Unreadable explains a failure to read a request's body.
func Unreadable(err error) error {
	if over, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		if over.Limit < 1<<20 {
			return ErrTooLarge.With(over.Limit>>10, "KB")
		}
		return ErrTooLarge.With(over.Limit>>20, "MB")
	}
	if errors.Is(err, errs.ErrBusy) {
		return errs.ErrBusy
	}
	return ErrCutShort.Wrap(err)
}
