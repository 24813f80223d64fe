// Package openapi describes the declared routes as an OpenAPI 3.0 document. It runs at build time.
package openapi

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"

	"kaifan/internal/httpapi"
	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/httpapi/reply"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/session"
	"kaifan/internal/platform/wire"
)

const introduction = `Ordering, delivery and flash sales for a small food shop. The paths and fields are sky-take-out's, extended only by adding.

**Try it in the demo.** Log in under *Diner: login* with any code and under *Merchant: login* as admin / 123456, and paste both tokens
into **Authorize**. Then add to the cart, add an address, submit and pay; and as the merchant accept, send out and complete the order.

Money is yuan with at most two decimals. Times are the shop's own, as yyyy-MM-dd HH:mm:ss. A failure has its HTTP status, a stable
` + "`error`" + ` code, and a ` + "`msg`" + ` in Chinese or, by Accept-Language, English. Ignore fields that you do not know.`

// Generate returns the validated document.
func Generate() ([]byte, error) {
	types := newSchemas()
	document := &openapi3.T{
		OpenAPI: "3.0.3",
		Info:    &openapi3.Info{Title: "Kaifan", Version: "1", Description: introduction, License: &openapi3.License{Name: "MIT"}},
		Paths:   openapi3.NewPaths(),
		Components: &openapi3.Components{Schemas: types.named, SecuritySchemes: openapi3.SecuritySchemes{
			string(actor.Staff): tokenScheme(actor.Staff, "/admin/employee/login"),
			string(actor.Diner): tokenScheme(actor.Diner, "/user/user/login"),
		}},
	}
	routes := httpapi.Routes()
	slices.SortStableFunc(routes, func(a, b *route.Route) int { return strings.Compare(string(a.Side), string(b.Side)) }) // Diners first.
	for _, r := range routes {
		if document.Tags.Get(r.Tag) == nil {
			document.Tags = append(document.Tags, &openapi3.Tag{Name: r.Tag})
		}
		document.AddOperation(httpapi.Prefixes[r.Side]+r.Path, r.Method, operation(types, r))
	}
	if types.err != nil {
		return nil, types.err
	}
	if err := document.Validate(context.Background()); err != nil {
		return nil, err
	}
	encoded, err := json.MarshalIndent(document, "", " ")
	return append(encoded, '\n'), err
}

func tokenScheme(side actor.Kind, login string) *openapi3.SecuritySchemeRef {
	return &openapi3.SecuritySchemeRef{Value: &openapi3.SecurityScheme{
		Type: "apiKey", In: "header", Name: middleware.TokenHeaders[side], Description: "The token from " + login + ", with no prefix",
	}}
}

var words = regexp.MustCompile(`[A-Za-z0-9]+`)

func operation(types *schemas, r *route.Route) *openapi3.Operation {
	op := &openapi3.Operation{Summary: r.Summary, Tags: []string{r.Tag}, OperationID: strings.ToLower(r.Method), Responses: &openapi3.Responses{}}
	for _, word := range words.FindAllString(httpapi.Prefixes[r.Side]+r.Path, -1) {
		op.OperationID += capitalized(word)
	}
	op.Description = access(r)
	op.Security = openapi3.NewSecurityRequirements()
	if !r.Open {
		op.Security.With(openapi3.NewSecurityRequirement().Authenticate(string(r.Side)))
	}
	addInputs(types, r, op)
	op.AddResponse(http.StatusOK, success(types, r))
	if r.CacheControl != "" {
		op.AddResponse(http.StatusNotModified, openapi3.NewResponse().WithDescription("Unchanged since the ETag in If-None-Match"))
	}
	addFailures(types, r, op)
	return op
}

func access(r *route.Route) string {
	text := "For a logged-in diner."
	if r.Open {
		text = "Open to anyone."
	} else if r.Side == actor.Staff {
		text = fmt.Sprintf("Least role: %s.", r.Role)
	}
	if r.Limit != "" {
		text += fmt.Sprintf(" Rate limit: `%s`.", r.Limit)
	}
	return text
}

func addInputs(types *schemas, r *route.Route, op *openapi3.Operation) {
	for _, p := range r.Inputs.Parameters {
		if p.Place == "form" {
			file := &openapi3.Schema{Type: &openapi3.Types{"string"}, Format: "binary", Description: p.Field.Tag.Get("doc")}
			form := openapi3.NewObjectSchema().WithProperty(p.Name, file).WithRequired([]string{p.Name})
			op.RequestBody = &openapi3.RequestBodyRef{Value: openapi3.NewRequestBody().WithRequired(true).WithFormDataSchema(form)}
			continue
		}
		parameter := &openapi3.Parameter{
			In: p.Place, Name: p.Name, Description: p.Field.Tag.Get("doc"), Required: p.Place == "path" || isRequired(p.Field),
			Schema: types.field(p.Field, request),
		}
		if p.Field.Type.Kind() == reflect.Slice {
			parameter.Explode = new(false)
		}
		op.AddParameter(parameter)
	}
	if r.Inputs.HasBody {
		body := openapi3.NewRequestBody().WithJSONSchemaRef(types.of(r.In, request))
		body.Required = len(body.Content["application/json"].Schema.Value.Required) > 0
		op.RequestBody = &openapi3.RequestBodyRef{Value: body}
	}
}

func success(types *schemas, r *route.Route) *openapi3.Response {
	response, out := openapi3.NewResponse().WithDescription("Success"), r.Out
	if out == reflect.TypeFor[reply.File]() || out == reflect.TypeFor[reply.Stream]() {
		return response.WithContent(openapi3.NewContentWithSchema(openapi3.NewStringSchema().WithFormat("binary"), []string{reply.XLSX}))
	}
	if encoded, ok := reflect.Zero(out).Interface().(route.Encoded); ok {
		out = reflect.TypeOf(encoded.Data()).Elem()
	}
	envelope := openapi3.NewObjectSchema().WithRequired([]string{"code", "msg", "data"}).
		WithProperty("code", openapi3.NewIntegerSchema().WithEnum(1.0)).WithProperty("msg", null()).WithPropertyRef("data", types.of(out, answer))
	return response.WithJSONSchema(envelope)
}

// failures lists a route's own refusals, and those that follow from how it is declared.
func failures(r *route.Route) []*errs.Error {
	all := slices.Concat(r.Errors, []*errs.Error{db.ErrUnavailable, errs.ErrBusy})
	add := func(applies bool, refusals ...*errs.Error) {
		if applies {
			all = append(all, refusals...)
		}
	}
	uploads := slices.ContainsFunc(r.Inputs.Parameters, func(p route.Parameter) bool { return p.Place == "form" })
	add(!r.Open, session.ErrLoginNeeded)
	add(!r.Open && r.Side == actor.Staff && r.Role != actor.Clerk, errs.ErrForbidden)
	add(r.Limit != "", middleware.ErrTooFast)
	add(r.Inputs.HasBody || uploads, wire.ErrMalformed, route.ErrTooLarge)
	add(r.Inputs.HasBody || len(r.Inputs.Parameters) > 0, check.Field("A field", check.NotAllowed))
	return all
}

var verbs = regexp.MustCompile(`%[sd]`)

func addFailures(types *schemas, r *route.Route, op *openapi3.Operation) {
	lines := map[int][]string{}
	for _, failure := range failures(r) {
		status := reply.Status(failure.Kind)
		lines[status] = append(lines[status], fmt.Sprintf("- `%s`: %s", failure.Code, verbs.ReplaceAllString(failure.Text.EN, "…")))
	}
	for status, described := range lines {
		response := openapi3.NewResponse().WithDescription(strings.Join(described, "\n")).WithJSONSchemaRef(types.of(reflect.TypeFor[wire.Failure](), answer))
		op.Responses.Set(strconv.Itoa(status), &openapi3.ResponseRef{Value: response})
	}
}
