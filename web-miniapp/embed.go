// Package webminiapp embeds the built diner app for browsers.
package webminiapp

import "embed"

// Dist holds the app under dist/app, once `make build` has built it.
//
//go:embed all:dist
var Dist embed.FS
