// Package pages serves what is not the API: the two web apps and pictures.
package pages

import (
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"kaifan/internal/httpapi/reply"
	"kaifan/internal/image"
	"kaifan/internal/platform/cache"
)

const (
	// forever is for a file whose name changes with its content.
	forever = "public, max-age=31536000, immutable"
	// A merchant may give a dish a picture on another host; nothing else is loaded from one.
	contentPolicy = "default-src 'self'; img-src 'self' data: blob: https:; style-src 'self' 'unsafe-inline'; font-src 'self' data:; " +
		"media-src 'self' data: blob:; object-src 'none'; base-uri 'self'; form-action 'self'; frame-ancestors 'self'"
	notBuilt = `<!doctype html><meta charset="utf-8"><title>Kaifan</title>
<h1>Kaifan is running without its %s</h1>
<p>This binary was built without Node. Run <code>make build</code> in the source folder to include the web apps.
<p>The API works: see <a href="/swagger/index.html">Swagger UI</a>.`
)

// App serves a built single-page app, compressing each file once.
type App struct {
	files   fs.FS
	name    string
	entries sync.Map // file name → *cache.Entry
}

// NewApp serves files. If they hold no index.html, the front page says how to get the named app.
func NewApp(files fs.FS, name string) *App { return &App{files: files, name: name} }

// Serve sends the file at a path within the app, and reports whether there is one.
func (a *App) Serve(c *gin.Context, within string) bool {
	name := strings.TrimPrefix(within, "/")
	if name == "" {
		name = "index.html"
	}
	entry := a.entry(name)
	if entry == nil || c.Request.Method != http.MethodGet && c.Request.Method != http.MethodHead {
		return false
	}
	cacheControl := "no-cache"
	if strings.HasPrefix(name, "assets/") {
		cacheControl = forever
	}
	protect(c, contentPolicy)
	reply.Entry(c, mime.TypeByExtension(path.Ext(name)), cacheControl, entry)
	return true
}

func protect(c *gin.Context, policy string) {
	c.Header("Content-Security-Policy", policy)
	c.Header("Referrer-Policy", "same-origin")
}

func (a *App) entry(name string) *cache.Entry {
	if entry, ok := a.entries.Load(name); ok {
		return entry.(*cache.Entry)
	}
	content, err := fs.ReadFile(a.files, name)
	if err != nil && name != "index.html" {
		return nil
	}
	if err != nil {
		content = fmt.Appendf(nil, notBuilt, a.name)
	}
	entry := cache.NewEntry(content)
	a.entries.Store(name, entry)
	return entry
}

// Pictures serves the picture named by the route's :name.
func Pictures(images *image.Service) gin.HandlerFunc {
	return func(c *gin.Context) {
		name := strings.ToValidUTF8(c.Param("name"), "?")
		content, err := images.JPEG(c.Request.Context(), name)
		if err != nil {
			reply.Fail(c, err)
			return
		}
		reply.Entry(c, "image/jpeg", forever, &cache.Entry{Body: content, ETag: `"` + name + `"`})
	}
}
