package pages

import (
	"github.com/gin-gonic/gin"
	swaggerfiles "github.com/swaggo/files"
	ginswagger "github.com/swaggo/gin-swagger"
)

// swaggerPolicy admits by its hash the one inline script of gin-swagger's page. A test holds the hash true.
const swaggerPolicy = contentPolicy + "; script-src 'self' 'sha256-f5JY+CIq5UkjlioxXvjjxtaJxoF/S41ZWYZtKAqUs8Y='"

// unusedByThePage is 7 MB of what swaggo/files keeps in memory.
var unusedByThePage = []string{
	"swagger-ui.js", "swagger-ui-es-bundle.js", "swagger-ui-es-bundle-core.js", "swagger-ui.js.map", "swagger-ui.css.map", "swagger-ui-bundle.js.map",
	"swagger-ui-es-bundle.js.map", "swagger-ui-es-bundle-core.js.map", "swagger-ui-standalone-preset.js.map",
}

// Swagger serves Swagger UI for /openapi.json.
func Swagger() gin.HandlerFunc {
	for _, name := range unusedByThePage {
		_ = swaggerfiles.FS.RemoveAll(swaggerfiles.CTX, name) // A file that stays costs only memory.
	}
	ui := ginswagger.WrapHandler(swaggerfiles.NewHandler(), ginswagger.URL("/openapi.json"), ginswagger.PersistAuthorization(true))
	return func(c *gin.Context) {
		protect(c, swaggerPolicy)
		ui(c)
	}
}
