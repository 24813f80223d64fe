package pages

import (
	"github.com/gin-gonic/gin"
	swaggerfiles "github.com/swaggo/files"
	ginswagger "github.com/swaggo/gin-swagger"
)

// swaggerPolicy admits by its hash the one inline script of gin-swagger's page. A test holds the hash true.
const swaggerPolicy = contentPolicy + "; script-src 'self' 'sha256-f5JY+CIq5UkjlioxXvjjxtaJxoF/S41ZWYZtKAqUs8Y='"

// Swagger serves Swagger UI for /openapi.json.
func Swagger() gin.HandlerFunc {
	ui := ginswagger.WrapHandler(swaggerfiles.NewHandler(), ginswagger.URL("/openapi.json"), ginswagger.PersistAuthorization(true))
	return func(c *gin.Context) {
		protect(c, swaggerPolicy)
		ui(c)
	}
}
