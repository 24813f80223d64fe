package api_test

import (
	"bytes"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/api"
	"kaifan/internal/httpapi"
	"kaifan/internal/httpapi/openapi"
)

func TestTheFileIsWhatTheRoutesDeclare(t *testing.T) {
	generated, err := openapi.Generate()
	require.NoError(t, err)
	if !bytes.Equal(generated, api.OpenAPI) {
		t.Error("openapi.json is stale: run go generate ./api")
	}
}

func TestTheFileIsValidAndDescribesEveryOperation(t *testing.T) {
	document, err := openapi3.NewLoader().LoadFromData(api.OpenAPI)
	require.NoError(t, err)
	require.NoError(t, document.Validate(t.Context()))
	var headers []string
	for _, scheme := range document.Components.SecuritySchemes {
		headers = append(headers, scheme.Value.Name)
	}
	assert.ElementsMatch(t, []string{"token", "authentication"}, headers)

	for _, r := range httpapi.Routes() {
		path := httpapi.Prefixes[r.Side] + r.Path
		operation := document.Paths.Value(path).GetOperation(r.Method)
		require.NotNil(t, operation, path)
		assert.NotEmpty(t, operation.Summary, path)
		assert.Equal(t, r.Open, operation.Security == nil || len(*operation.Security) == 0, path)
		assert.True(t, r.Open || operation.Responses.Status(401) != nil, path)
	}
}
