// Package wire turns values into the API's JSON and back: the envelope, shop-local times, picture
// URLs, and the lenient reading of scalars that existing clients depend on.
package wire

import (
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
)

// Codec reads and writes one shop's JSON.
type Codec struct {
	zone      func() *time.Location
	publicURL string
	options   json.Options
}

// New returns a codec that shows times in the zone of the moment. publicURL, which has no
// trailing slash, may be empty.
func New(zone func() *time.Location, publicURL string) *Codec {
	c := &Codec{zone: zone, publicURL: publicURL}
	c.options = json.JoinOptions(
		json.WithMarshalers(json.JoinMarshalers(json.MarshalToFunc(c.writeInstant), json.MarshalToFunc(c.writePicture))),
		json.WithUnmarshalers(json.UnmarshalFromFunc(c.readLeniently)),
	)
	return c
}

// Variant names all that Success's output depends on besides its argument. Caches key on it.
func (c *Codec) Variant() string { return c.zone().String() + " " + c.publicURL }

type success struct {
	Code int     `json:"code"`
	Msg  *string `json:"msg"`
	Data any     `json:"data"`
}

// Success wraps data in the envelope.
func (c *Codec) Success(data any) ([]byte, error) {
	return json.Marshal(success{Code: 1, Data: data}, c.options)
}

// Ready is a reply that is already encoded, with data of type T. It holds nothing personal.
type Ready[T any] struct{ *cache.Entry }

// Data returns a value of the type that the reply holds, for describing the API.
func (Ready[T]) Data() any { return new(T) }

// Encoded returns the reply.
func (r Ready[T]) Encoded() *cache.Entry { return r.Entry }

// Replies that never change.
var (
	NoData    = cache.NewEntry([]byte(`{"code":1,"msg":null,"data":null}`))
	EmptyList = cache.NewEntry([]byte(`{"code":1,"msg":null,"data":[]}`))
)

// Failure is the envelope of a refusal.
type Failure struct {
	Code  int       `json:"code" doc:"Always 0"`
	Msg   string    `json:"msg" doc:"For people: Chinese, or English by Accept-Language"`
	Error string    `json:"error" doc:"For programs: a stable code"`
	Field string    `json:"field,omitempty" doc:"Dotted path of the input at fault"`
	Data  *struct{} `json:"data"`
}

// Refusal writes a Failure. It does without reflection, as a flash sale's rush is mostly refusals.
func Refusal(failure *errs.Error, language errs.Language) []byte {
	body := append(make([]byte, 0, 160), `{"code":0`...)
	add := func(name, value string) {
		body, _ = jsontext.AppendQuote(append(body, name...), value) // Bad UTF-8 is replaced, which will do.
	}
	add(`,"msg":`, failure.Text.In(language))
	add(`,"error":`, failure.Code)
	if failure.Field != "" {
		add(`,"field":`, failure.Field)
	}
	return append(body, `,"data":null}`...)
}

func (c *Codec) writeInstant(to *jsontext.Encoder, i clock.Instant) error {
	if i == 0 {
		return to.WriteToken(jsontext.Null)
	}
	return to.WriteToken(jsontext.String(i.In(c.zone()).Format(time.DateTime)))
}

func (c *Codec) writePicture(to *jsontext.Encoder, url text.PictureURL) error {
	if strings.HasPrefix(string(url), "/") {
		return to.WriteToken(jsontext.String(c.publicURL + string(url)))
	}
	return to.WriteToken(jsontext.String(string(url)))
}
