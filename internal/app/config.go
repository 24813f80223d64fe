// Package app wires one node together and runs it: the HTTP server, the cron schedule, the
// background workers and their shutdown.
package app

import (
	"log/slog"
	"net/netip"
	"time"

	"kaifan/internal/httpapi/middleware"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/text"
	"kaifan/internal/ticket"
	"kaifan/internal/wechat"
)

// Storage says where a shop is kept: in MySQL if a DSN is given, else in SQLite in the data folder.
type Storage struct {
	DataDir string
	MySQL   string
}

// Config is all that a node is told.
type Config struct {
	Storage
	// Redis is a URL, or empty to work from memory.
	Redis          string
	PublicURL      string
	TrustedProxies []netip.Prefix
	PayWithin      time.Duration
	Limits         middleware.Limits
	// MaxRequests, unless it is 0, bounds the requests in hand.
	MaxRequests int
	// Timeouts, if set, replace the defaults.
	Timeouts Timeouts
	// Metrics has the node keep them. See App.Metrics.
	Metrics bool

	// OwnerPassword is for the first owner of a real shop. If it is empty, one is issued.
	OwnerPassword text.Secret
	// WeChat turns on login by code and, with a merchant, online payment. A demo ignores it.
	WeChat wechat.Credentials
	// Provider takes online payments in place of WeChat Pay or the demo's own.
	Provider payment.Provider
	// Printing points tickets at stand-ins. A demo contacts no printer.
	Printing ticket.Reach

	// Demo makes this a sample shop, with pretend logins and payments.
	Demo bool
	// Sample fills a new demo with a menu, and the rest are then as in demo.Size.
	Sample                bool
	History, Days, Dishes int

	Clock clock.Clock
	Log   *slog.Logger
}
