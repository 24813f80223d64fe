package db

import "database/sql"

// Pools describes the pools of connections by name.
func (d *DB) Pools() map[string]sql.DBStats {
	return map[string]sql.DBStats{"read": d.readPool.Stats(), "write": d.writePool.Stats()}
}
