// Package reply writes HTTP responses. It is the one place where a failure gets its status.
package reply

import (
	"math"
	"math/rand/v2"
	"mime"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"
	"golang.org/x/text/language"

	"kaifan/internal/platform/cache"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/wire"
)

var statuses = map[errs.Kind]int{
	errs.Internal:        http.StatusInternalServerError,
	errs.Malformed:       http.StatusBadRequest,
	errs.Unauthenticated: http.StatusUnauthorized,
	errs.Forbidden:       http.StatusForbidden,
	errs.NotFound:        http.StatusNotFound,
	errs.Conflict:        http.StatusConflict,
	errs.TooLarge:        http.StatusRequestEntityTooLarge,
	errs.Invalid:         http.StatusUnprocessableEntity,
	errs.TooMany:         http.StatusTooManyRequests,
	errs.Unavailable:     http.StatusServiceUnavailable,
}

// Status returns the HTTP status of a kind of failure.
func Status(kind errs.Kind) int { return statuses[kind] }

// Header values are shared between responses, which saves allocating them for each.
var (
	jsonType     = []string{"application/json; charset=utf-8"}
	noStore      = []string{"no-store"}
	varyEncoding = []string{"Accept-Encoding"}
	gzipped      = []string{"gzip"}
)

// JSON sends an encoded body that no cache may keep.
func JSON(c *gin.Context, status int, body []byte) {
	header := c.Writer.Header()
	header["Content-Type"], header["Cache-Control"] = jsonType, noStore
	send(c, status, body)
}

func send(c *gin.Context, status int, body []byte) {
	c.Status(status)
	write := func() { _, _ = c.Writer.Write(body) } // It fails only when the client has gone.
	if len(body) <= 1024 {
		write() // net/http counts a short body itself, and would send a long one in chunks.
		return
	}
	c.Writer.Header()["Content-Length"] = []string{strconv.Itoa(len(body))}
	joinWrites(c.Request.Context(), func() {
		write()
		c.Writer.Flush()
	})
}

// Entry sends a cacheable body, compressed if the client takes gzip, or 304 if the client has it.
func Entry(c *gin.Context, contentType, cacheControl string, entry *cache.Entry) {
	header, body := c.Writer.Header(), entry.Body
	// The tag is weak because it stands for both encodings.
	header["Etag"], header["Cache-Control"], header["Vary"] = []string{"W/" + entry.ETag}, []string{cacheControl}, varyEncoding
	if strings.Contains(c.GetHeader("If-None-Match"), entry.ETag) {
		c.Status(http.StatusNotModified)
		return
	}
	if entry.Gzipped != nil && takesGzip(c.GetHeader("Accept-Encoding")) {
		header["Content-Encoding"], body = gzipped, entry.Gzipped
	}
	header["Content-Type"] = []string{contentType}
	send(c, http.StatusOK, body)
}

func takesGzip(accepted string) bool {
	for coding := range strings.SplitSeq(accepted, ",") {
		if name, weight, weighted := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q="); name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

// File is a download, sent without the envelope.
type File struct {
	Name        string
	ContentType string
	Content     []byte
}

// XLSX is the content type of a workbook.
const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

// Download sends a file.
func Download(c *gin.Context, file File) {
	attach(c, file.Name, file.ContentType)
	send(c, http.StatusOK, file.Content)
}

func attach(c *gin.Context, name, contentType string) {
	c.Header("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	c.Header("Content-Type", contentType)
	c.Header("Cache-Control", "no-store")
}

type softKey struct{}

// Soften makes the later failures of these kinds HTTP 200, for a client that reads only such bodies.
func Soften(kinds ...errs.Kind) gin.HandlerFunc {
	return func(c *gin.Context) { c.Set(softKey{}, kinds) }
}

// ID returns what ties the reply to its line in the log, and gives it that header if it has none yet.
func ID(c *gin.Context) string {
	const name = "X-Request-Id"
	header := c.Writer.Header()
	if header[name] == nil {
		header[name] = []string{strconv.FormatUint(rand.Uint64()|1<<63, 32)}
	}
	return header[name][0]
}

// Fail ends the request with a failure, and leaves it for the request's log line.
func Fail(c *gin.Context, err error) {
	failure := errs.Of(err)
	status := Status(failure.Kind)
	if soft, ok := c.Get(softKey{}); ok && slices.Contains(soft.([]errs.Kind), failure.Kind) {
		status = http.StatusOK
	}
	if failure.Kind == errs.Internal {
		ID(c) // It is logged even on a quiet route.
	}
	if failure.RetryAfter > 0 {
		c.Header("Retry-After", strconv.Itoa(int(math.Ceil(failure.RetryAfter.Seconds()))))
	}
	c.Abort()
	c.Errors = append(c.Errors, &gin.Error{Err: failure})
	JSON(c, status, wire.Refusal(failure, Language(c)))
}

var languages = language.NewMatcher([]language.Tag{errs.Chinese: language.Chinese, errs.English: language.English})

// Language is Chinese unless the client prefers English.
func Language(c *gin.Context) errs.Language {
	preferences := c.GetHeader("Accept-Language")
	if preferences == "" || len(preferences) > 256 {
		return errs.Chinese
	}
	_, index := language.MatchStrings(languages, preferences)
	return errs.Language(index)
}
