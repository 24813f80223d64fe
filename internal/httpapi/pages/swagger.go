package pages

import (
	"net/http"
	"testing/fstest"

	"github.com/gin-gonic/gin"
	swaggerfiles "github.com/swaggo/files"
	ginswagger "github.com/swaggo/gin-swagger"
)

// swaggerPolicy admits by its hash the one inline script of gin-swagger's page. A test holds the hash true.
const swaggerPolicy = contentPolicy + "; script-src 'self' 'sha256-f5JY+CIq5UkjlioxXvjjxtaJxoF/S41ZWYZtKAqUs8Y='"

// swaggo/files has copied its 9 MB to the heap, where nothing here reads them.
func init() {
	if folder, err := swaggerfiles.HTTP.Open("/"); err == nil {
		copies, _ := folder.Readdir(0)
		for _, file := range copies {
			_ = swaggerfiles.FS.RemoveAll(swaggerfiles.CTX, file.Name()) // One that stays costs only memory.
		}
	}
}

// Swagger serves Swagger UI for /openapi.json. The page's files go out as an App's do: gin-swagger
// would not compress them, and would look for them all in the folder that its first request names.
func Swagger() gin.HandlerFunc {
	page := ginswagger.WrapHandler(swaggerfiles.NewHandler(), ginswagger.URL("/openapi.json"), ginswagger.PersistAuthorization(true))
	files := NewApp(fstest.MapFS{
		"swagger-ui.css":                  {Data: swaggerfiles.FileSwaggerUICSS},
		"swagger-ui-bundle.js":            {Data: swaggerfiles.FileSwaggerUIBundleJs},
		"swagger-ui-standalone-preset.js": {Data: swaggerfiles.FileSwaggerUIStandalonePresetJs},
		"favicon-16x16.png":               {Data: swaggerfiles.FileFavicon16x16Png},
		"favicon-32x32.png":               {Data: swaggerfiles.FileFavicon32x32Png},
	}, "")
	return func(c *gin.Context) {
		switch file := c.Param("file"); {
		case file == "/index.html":
			protect(c, swaggerPolicy)
			page(c)
		case file == "/" || !files.Serve(c, file):
			c.Status(http.StatusNotFound)
		}
	}
}
