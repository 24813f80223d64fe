package apitest

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/tidwall/gjson"

	"kaifan/api"
)

// contract is the OpenAPI file made strict: a reply may have no field that it does not declare.
var contract = sync.OnceValues(func() (*openapi3.T, error) {
	document, err := openapi3.NewLoader().LoadFromData(api.OpenAPI)
	if err != nil {
		return nil, err
	}
	for _, schema := range document.Components.Schemas {
		schema.Value.AdditionalProperties.Has = new(false)
	}
	return document, nil
})

// operationOf finds a request's operation. Of several that match, the most literal path wins.
func operationOf(document *openapi3.T, request *http.Request) (found *openapi3.Operation) {
	asked, fewest := strings.Split(strings.TrimSuffix(request.URL.Path, "/"), "/"), 99
	for template, item := range document.Paths.Map() {
		parts, parameters := strings.Split(template, "/"), strings.Count(template, "{")
		matches := len(parts) == len(asked) && parameters < fewest && item.GetOperation(request.Method) != nil
		for i := 0; matches && i < len(parts); i++ {
			matches = parts[i] == asked[i] || strings.HasPrefix(parts[i], "{")
		}
		if matches {
			found, fewest = item.GetOperation(request.Method), parameters
		}
	}
	return found
}

// conforms checks a reply's status, error code and body against what its operation declares.
func conforms(request *http.Request, reply Reply) error {
	document, err := contract()
	if err != nil {
		return err
	}
	operation := operationOf(document, request)
	if operation == nil {
		return nil
	}
	declared := operation.Responses.Status(reply.Status)
	if declared == nil {
		return fmt.Errorf("status %d is not declared", reply.Status)
	}
	if code := gjson.GetBytes(reply.Body, "error").String(); reply.Status >= 400 && !strings.Contains(*declared.Value.Description, "`"+code+"`") {
		return fmt.Errorf("the error %s is not declared", code)
	}
	content := declared.Value.Content.Get("application/json")
	if content == nil || reply.Header.Get("Content-Encoding") != "" {
		return nil
	}
	var body any
	if err := json.Unmarshal(reply.Body, &body); err != nil {
		return err
	}
	return content.Schema.Value.VisitJSON(body)
}
