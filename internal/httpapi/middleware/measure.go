package middleware

import (
	"time"

	"github.com/gin-gonic/gin"
)

// Meter gives each route a recorder of its own, so that a request looks nothing up.
type Meter interface {
	Route(method, pattern string) func(status int, took time.Duration)
}

// Measure returns what goes before all else in a route's chain, which without a meter is nothing.
func Measure(meter Meter, method, pattern string) gin.HandlersChain {
	if meter == nil {
		return nil
	}
	record := meter.Route(method, pattern)
	return gin.HandlersChain{func(c *gin.Context) {
		began := time.Now()
		c.Next()
		record(c.Writer.Status(), time.Since(began))
	}}
}
