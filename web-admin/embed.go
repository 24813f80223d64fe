// Package webadmin embeds the built merchant console.
package webadmin

import "embed"

// Dist holds the console under dist/app, once `make build` has built it.
//
//go:embed all:dist
var Dist embed.FS
