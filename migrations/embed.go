// Package migrations holds the schema, written once for SQLite and MySQL.
//
// A statement ends with a semicolon at the end of a line. These words stand for what differs:
// $SERIAL (an id chosen by the database), $NUMBERED (one chosen by us), $BYTES, $JSON, and after
// the columns $TABLE, or $KEYED for a table whose primary key is not an id. Money is fen, times
// are UTC milliseconds with 0 for "not set", and days are yyyy-MM-dd in the shop's calendar.
package migrations

import "embed"

// Files are the migrations, applied in the order of their numbers.
//
//go:embed *.sql
var Files embed.FS
