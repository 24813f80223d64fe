// Package api holds the OpenAPI file, which is generated from the route declarations.
package api

import _ "embed"

//go:generate go run ./generate openapi.json

// OpenAPI describes every route under /admin and /user.
//
//go:embed openapi.json
var OpenAPI []byte
