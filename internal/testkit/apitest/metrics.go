package apitest

import (
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"

	"github.com/stretchr/testify/require"
)

var sample = regexp.MustCompile(`(?m)^(\w.*) (\S+)$`)

// Metrics scrapes a node that keeps them, and returns each value by its name and labels.
func (s *Shop) Metrics() map[string]float64 {
	s.T.Helper()
	scraped := httptest.NewRecorder()
	s.App.Metrics().ServeHTTP(scraped, httptest.NewRequestWithContext(s.T.Context(), http.MethodGet, "/metrics", nil))
	values := map[string]float64{}
	for _, match := range sample.FindAllStringSubmatch(scraped.Body.String(), -1) {
		value, err := strconv.ParseFloat(match[2], 64)
		require.NoError(s.T, err)
		values[match[1]] = value
	}
	return values
}
