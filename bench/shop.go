package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/servers"
)

const (
	clustered  = "mysql"
	embedded   = "embedded"
	loginLimit = "login=10000000/1m"
)

// shop is a running demo with its diners logged in.
type shop struct {
	dir         string
	description string
	servers     []server
	node        *nodes.Node
	// baselineDB is a second database on the same MySQL server, if there is one.
	baselineDB *sql.DB
	owner      string
	diners     []string
	dishID     int64
}

type server struct {
	name string
	*servers.Process
}

// size says what the demo holds, and how many more diners log in.
type size struct{ orders, days, dishes, diners int }

// withShop runs measure on a new shop, and then removes it.
func withShop(storage string, z size, measure func(*shop) error) error {
	dir, err := os.MkdirTemp("", "kaifan-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	s := &shop{dir: dir}
	defer s.close()
	if err := s.open(storage, z); err != nil {
		return err
	}
	return measure(s)
}

func (s *shop) open(storage string, z size) (err error) {
	options := nodes.Options{Command: "demo", StartWithin: 20 * time.Minute, Args: []string{
		"--history", fmt.Sprint(z.orders), "--days", fmt.Sprint(max(z.days, 30)), "--dishes", fmt.Sprint(z.dishes), "--limit", loginLimit,
	}}
	switch storage {
	case embedded:
		s.description = "SQLite, no Redis"
	case clustered:
		if options.MySQL, options.Redis, err = s.startServers(); err != nil {
			return err
		}
	default:
		return errors.New("there is no such storage")
	}
	if s.node, err = nodes.Start(options); err != nil {
		return err
	}
	s.servers = append(s.servers, server{"kaifan", s.node.Process})
	login, err := s.ask(call{method: "POST", path: "/admin/employee/login", body: `{"username":"admin","password":"123456"}`})
	if s.owner = login.Get("token").String(); err != nil {
		return err
	}
	s.diners, err = s.askForEach(z.diners, "token", func(i int) call {
		return call{method: "POST", path: "/user/user/login", body: fmt.Sprintf(`{"code":"diner-%d"}`, i)}
	})
	if err != nil {
		return err
	}
	_, s.dishID, err = s.addCategory("bench", 1)
	return err
}

func (s *shop) startServers() (dsn, redisURL string, err error) {
	mysql, err := servers.StartMySQL(servers.MySQLOptions{Durable: true})
	if err != nil {
		return "", "", err
	}
	s.servers, s.description = append(s.servers, server{"sql", mysql.Process}), mysql.Version+" flushing at commit, and Redis"
	redis, err := servers.StartRedis()
	if err != nil {
		return "", "", err
	}
	s.servers = append(s.servers, server{"redis", redis.Process})
	if s.baselineDB, err = openBaselineDB(mysql); err != nil {
		return "", "", err
	}
	dsn, err = mysql.NewDatabase()
	return dsn, redis.URL(), err
}

func (s *shop) close() {
	if s.baselineDB != nil {
		s.baselineDB.Close()
	}
	for _, server := range s.servers {
		server.Stop()
	}
}

func (s *shop) audit() error {
	output, err := s.node.Run("audit")
	if err != nil {
		return fmt.Errorf("kaifan audit: %w\n%s", err, output)
	}
	fmt.Println("kaifan audit: clean")
	return nil
}

func (s *shop) asOwner(method, path, body string) call {
	return call{method: method, path: path, header: "token", token: s.owner, body: body}
}

func (s *shop) asDiner(i int, method, path, body string) call {
	return call{method: method, path: path, header: "authentication", token: s.diners[i], body: body}
}

var client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections, DisableCompression: true}}

func (s *shop) send(c call) ([]byte, error) {
	request, err := http.NewRequestWithContext(context.Background(), c.method, s.node.URL+c.path, strings.NewReader(c.body))
	if err != nil {
		return nil, err
	}
	if c.header != "" {
		request.Header.Set(c.header, c.token)
	}
	if c.contentType != "" {
		request.Header.Set("Content-Type", c.contentType)
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}

// ask sends a call that must succeed, and returns its data.
func (s *shop) ask(c call) (gjson.Result, error) {
	body, err := s.send(c)
	if err == nil && gjson.GetBytes(body, "code").Int() != 1 {
		err = fmt.Errorf("%s %s: %s", c.method, c.path, body)
	}
	return gjson.GetBytes(body, "data"), err
}

// askForEach makes count calls and returns one field of each reply.
func (s *shop) askForEach(count int, field string, calls func(i int) call) ([]string, error) {
	values := make([]string, count)
	var group errgroup.Group
	group.SetLimit(connections)
	for i := range count {
		group.Go(func() error {
			data, err := s.ask(calls(i))
			values[i] = data.Get(field).String()
			return err
		})
	}
	return values, group.Wait()
}

// addCategory adds a category of dishes with a picture, a description and one flavour each.
func (s *shop) addCategory(name string, dishes int) (categoryID, lastDishID int64, err error) {
	created, err := s.ask(s.asOwner("POST", "/admin/category", fmt.Sprintf(`{"name":%q,"type":1,"status":1}`, name)))
	categoryID = created.Get("id").Int()
	for i := 0; i < dishes && err == nil; i++ {
		created, err = s.ask(s.asOwner("POST", "/admin/dish", fmt.Sprintf(`{"name":"%s %d","categoryId":%d,"price":18.5,"status":1,
			"image":"/pictures/%032d.jpg","description":"现点现做，汤面分装","flavors":[{"name":"辣度","value":"[\"不辣\",\"微辣\",\"重辣\"]"}]}`, name, i, categoryID, i)))
	}
	return categoryID, created.Get("id").Int(), err
}
