package main

import (
	"database/sql"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-sql-driver/mysql"
	"golang.org/x/sync/errgroup"

	"kaifan/internal/testkit/servers"
)

// serveBare answers every request with a file's bytes, and does nothing else.
func serveBare(addr, file string) error {
	body, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	gin.SetMode(gin.ReleaseMode)
	engine, length := gin.New(), strconv.Itoa(len(body))
	engine.Any("/*path", func(c *gin.Context) {
		c.Header("Content-Length", length)
		c.Data(http.StatusOK, "application/json; charset=utf-8", body)
	})
	return engine.Run(addr)
}

// startBare runs serveBare in a process of its own, as Kaifan is.
func (s *shop) startBare(body []byte) (url string, err error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	addr, dir, err := servers.Reserve("bare")
	if err != nil {
		return "", err
	}
	file := filepath.Join(dir, "body")
	if err := os.WriteFile(file, body, 0o600); err != nil {
		return "", err
	}
	process, err := servers.Launch(servers.Command{Path: self, Args: []string{"-bare", addr, file}, Dir: dir, Ready: servers.Listening(addr)})
	if err == nil {
		s.servers = append(s.servers, server{"gin", process})
	}
	return "http://" + addr, err
}

const (
	insertWin = "INSERT INTO wins (sale_id, user_id, create_time) VALUES (1, ?, NOW())"
	takeUnit  = "UPDATE sales SET stock = stock - 1 WHERE id = 1 AND stock > 0 AND begin_time <= NOW() AND end_time > NOW()"
)

var baselineSchema = []string{
	"CREATE TABLE sales (id BIGINT PRIMARY KEY, stock INT NOT NULL, begin_time DATETIME NOT NULL, end_time DATETIME NOT NULL)",
	"INSERT INTO sales VALUES (1, 1000000000, NOW() - INTERVAL 1 DAY, NOW() + INTERVAL 1 DAY)",
	"CREATE TABLE wins (sale_id BIGINT, user_id BIGINT, create_time DATETIME NOT NULL, PRIMARY KEY (sale_id, user_id))",
	`CREATE PROCEDURE buy(IN buyer BIGINT) BEGIN
		START TRANSACTION;
		INSERT INTO wins (sale_id, user_id, create_time) VALUES (1, buyer, NOW());
		` + takeUnit + `;
		IF ROW_COUNT() = 1 THEN COMMIT; ELSE ROLLBACK; END IF;
	END`,
	`CREATE TABLE orders (id BIGINT PRIMARY KEY AUTO_INCREMENT, number VARCHAR(32) NOT NULL UNIQUE, user_id BIGINT NOT NULL,
		status INT NOT NULL, amount BIGINT NOT NULL, order_time DATETIME NOT NULL, INDEX (user_id))`,
	`CREATE TABLE order_lines (id BIGINT PRIMARY KEY AUTO_INCREMENT, order_id BIGINT NOT NULL, dish_id BIGINT NOT NULL,
		quantity INT NOT NULL, unit_price BIGINT NOT NULL, INDEX (order_id))`,
}

func openBaselineDB(server *servers.MySQL) (*sql.DB, error) {
	dsn, err := server.NewDatabase()
	if err != nil {
		return nil, err
	}
	config, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, err
	}
	config.InterpolateParams = true
	pool, err := sql.Open("mysql", config.FormatDSN())
	if err != nil {
		return nil, err
	}
	pool.SetMaxIdleConns(connections)
	for _, statement := range baselineSchema {
		if _, err := pool.Exec(statement); err != nil {
			return nil, err
		}
	}
	return pool, nil
}

var lastBuyer atomic.Int64

// direct has 64 clients do some work straight on the database, each time for a new buyer.
func (s *shop) direct(name string, work func(pool *sql.DB, buyer int64) error) contender {
	return contender{name: name, round: func() (measurement, error) {
		began, first := time.Now(), lastBuyer.Load()
		var clients errgroup.Group
		for range connections {
			clients.Go(func() (err error) {
				for err == nil && time.Since(began) < *length {
					err = work(s.baselineDB, lastBuyer.Add(1))
				}
				return err
			})
		}
		err := clients.Wait()
		return measurement{count: int(lastBuyer.Load() - first), began: began, ended: time.Now()}, err
	}}
}

func buyByProcedure(pool *sql.DB, buyer int64) error {
	_, err := pool.Exec("CALL buy(?)", buyer)
	return err
}

func buyByTransaction(pool *sql.DB, buyer int64) error {
	return twoStatements(pool, insertWin, []any{buyer}, func(tx *sql.Tx, _ int64) (sql.Result, error) { return tx.Exec(takeUnit) })
}

func writePlainOrder(pool *sql.DB, buyer int64) error {
	const insertOrder = "INSERT INTO orders (number, user_id, status, amount, order_time) VALUES (?, ?, 1, 2550, NOW())"
	return twoStatements(pool, insertOrder, []any{buyer, buyer % int64(*diners)}, func(tx *sql.Tx, orderID int64) (sql.Result, error) {
		return tx.Exec("INSERT INTO order_lines (order_id, dish_id, quantity, unit_price) VALUES (?, 1, 1, 1850)", orderID)
	})
}

func twoStatements(pool *sql.DB, first string, args []any, second func(tx *sql.Tx, insertedID int64) (sql.Result, error)) error {
	tx, err := pool.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // It follows a commit, or an error that is returned.
	result, err := tx.Exec(first, args...)
	if err != nil {
		return err
	}
	id, err := result.LastInsertId()
	if err != nil {
		return err
	}
	if _, err := second(tx, id); err != nil {
		return err
	}
	return tx.Commit()
}
