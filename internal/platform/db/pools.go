package db

import (
	"database/sql"
	"database/sql/driver"

	"github.com/jmoiron/sqlx"
)

func newPool(connector driver.Connector, driverName string, size int) *sqlx.DB {
	pool := sqlx.NewDb(sql.OpenDB(connector), driverName)
	pool.SetMaxOpenConns(size)
	pool.SetMaxIdleConns(size)
	return pool
}

// Pools describes the pools of connections by name.
func (d *DB) Pools() map[string]sql.DBStats {
	return map[string]sql.DBStats{"read": d.readPool.Stats(), "write": d.writePool.Stats()}
}
