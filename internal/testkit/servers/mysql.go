package servers

import (
	"bytes"
	"context"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"

	_ "github.com/go-sql-driver/mysql" // registers the "mysql" driver
)

// MySQLOptions tunes a MySQL server.
type MySQLOptions struct {
	// Durable flushes to disk at every commit, as in production. Without it commits still survive Kill.
	Durable bool
}

// MySQL is a private MariaDB or MySQL server whose root has no password.
type MySQL struct {
	*Process
	Addr string
	// Version is what the server says of itself, such as "10.11.19-MariaDB".
	Version string

	databases atomic.Int64
}

// StartMySQL starts the binary named by KAIFAN_TEST_MYSQLD, or else the installed mariadbd or mysqld.
func StartMySQL(options MySQLOptions) (*MySQL, error) {
	program, err := findMySQL()
	if err != nil {
		return nil, err
	}
	addr, dir, err := Reserve("mysql")
	if err != nil {
		return nil, err
	}
	args, err := initializeMySQL(program, dir)
	if err != nil {
		_ = os.RemoveAll(dir)
		return nil, err
	}
	args = append(args, "--bind-address=127.0.0.1", "--port="+portOf(addr), "--socket=mysql.sock",
		"--skip-log-bin", "--performance-schema=OFF", "--max-connections=500", "--innodb-buffer-pool-size=256M")
	if options.Durable {
		args = append(args, "--innodb-flush-log-at-trx-commit=1")
	} else {
		args = append(args, "--innodb-flush-log-at-trx-commit=2", "--innodb-doublewrite=OFF")
	}
	m := &MySQL{Addr: addr}
	m.Process, err = Launch(Command{Path: program, Args: args, Dir: dir, Ready: func(ctx context.Context) error {
		return m.asRoot(func(db *sql.DB) error { return db.QueryRowContext(ctx, "SELECT VERSION()").Scan(&m.Version) })
	}})
	if err != nil {
		return nil, err
	}
	return m, nil
}

func findMySQL() (string, error) {
	if named := os.Getenv("KAIFAN_TEST_MYSQLD"); named != "" {
		return exec.LookPath(named)
	}
	return findProgram("mariadb-server", "mariadbd", "mysqld")
}

// initializeMySQL creates the system tables under dir and returns the arguments that serve them.
func initializeMySQL(program, dir string) ([]string, error) {
	version, err := run(program, "--no-defaults", "--version")
	if err != nil {
		return nil, err
	}
	// Servers that share a temporary folder delete each other's files when they start.
	args := []string{"--no-defaults", "--datadir=" + filepath.Join(dir, "data"), "--tmpdir=" + dir}
	if os.Geteuid() == 0 {
		args = append(args, "--user=root")
	}
	if !bytes.Contains(version, []byte("MariaDB")) {
		args = append(args, "--mysqlx=OFF")
		_, err = run(program, append(args, "--initialize-insecure")...)
		return args, err
	}
	installer, err := findProgram("mariadb-server", "mariadb-install-db", filepath.Join(filepath.Dir(program), "mariadb-install-db"))
	if err != nil {
		return nil, err
	}
	args = append(args, "--innodb-log-file-size=48M")
	_, err = run(installer, append(args, "--auth-root-authentication-method=normal", "--skip-test-db", "--skip-name-resolve")...)
	return args, err
}

func run(program string, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 2*startTimeout)
	defer cancel()
	output, err := exec.CommandContext(ctx, program, args...).CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return output, nil
}

// NewDatabase creates an empty database with the server's default character set and returns its DSN.
func (m *MySQL) NewDatabase() (string, error) {
	name := fmt.Sprintf("kaifan_%d", m.databases.Add(1))
	err := m.asRoot(func(db *sql.DB) error {
		_, err := db.ExecContext(context.Background(), "CREATE DATABASE "+name)
		return err
	})
	return m.dsn(name), err
}

func (m *MySQL) dsn(database string) string { return "root@tcp(" + m.Addr + ")/" + database }

func (m *MySQL) asRoot(use func(*sql.DB) error) error {
	db, err := sql.Open("mysql", m.dsn(""))
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	return use(db)
}
