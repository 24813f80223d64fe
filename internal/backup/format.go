// Package backup copies a whole shop to a file and back, in one form for every database. What it
// copies follows from the migrations, so a new table or column needs no code here.
//
// A backup is gzipped lines of JSON: a Header; for each table an object that names it and its
// columns, then an array for each row, with bytes in base64; and last an object that counts the rows.
package backup

import (
	"errors"
	"time"
)

// signature marks a file as a backup, and changes if the lines are ever laid out another way.
const signature = "kaifan backup 1"

// Faults of a file.
var (
	ErrNotBackup = errors.New("it is not a Kaifan backup")
	ErrDamaged   = errors.New("the backup is damaged")
)

// Header is a backup's first line.
type Header struct {
	Signature string `json:"file"`
	// Format is the number of the last migration that the rows have been through.
	Format int64     `json:"format"`
	Time   time.Time `json:"time"`
	Demo   bool      `json:"demo"`
}

// Summary describes a whole backup.
type Summary struct {
	Header
	Rows int64
}

// marker is a line that begins a table or, without one, ends the backup.
type marker struct {
	Table   string   `json:"table,omitzero"`
	Columns []string `json:"columns,omitzero"`
	Rows    int64    `json:"rows,omitzero"`
}

// Progress is told, every few thousand rows, the table at hand and how many rows are done in all.
type Progress func(table string, rows int64)

const progressEvery = 4096

// leftOut gives the rows that must not outlive a restore, as a condition for each table.
var leftOut = map[string]string{
	// A restored shop makes new signing keys, and no token from before is good.
	"secrets": "TRUE", "revocations": "TRUE", "used_tokens": "TRUE",
	// It makes a new id too, so that it shares nothing in Redis with its earlier self.
	"properties": "name = 'id'",
	// Tickets that were waiting have long been printed, or are no longer wanted.
	"print_jobs": "TRUE", "jobs": "kind = 'ticket.print'",
}
