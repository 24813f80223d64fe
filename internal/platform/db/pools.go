package db

import "database/sql"

// Pools describes the pools of connections by name: MySQL's one, or SQLite's readers and its writer.
func (d *DB) Pools() map[string]sql.DBStats {
	if d.readPool == d.writePool {
		return map[string]sql.DBStats{"all": d.readPool.Stats()}
	}
	return map[string]sql.DBStats{"read": d.readPool.Stats(), "write": d.writePool.Stats()}
}
