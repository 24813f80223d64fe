package main

import (
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"kaifan/api"
)

// tour calls routes one at a time and keeps how long each took. After a failure it does nothing.
type tour struct {
	*shop
	times map[string][]time.Duration
	// untimed holds the operations of the OpenAPI file that have not been called.
	untimed map[string]gjson.Result
	err     error
	// failedReads do not stop the tour, as nothing depends on them.
	failedReads error
}

// operations returns those of the OpenAPI file, by method and path.
func operations() map[string]gjson.Result {
	all := map[string]gjson.Result{}
	for path, methods := range gjson.GetBytes(api.OpenAPI, "paths").Map() {
		for method, operation := range methods.Map() {
			all[strings.ToUpper(method)+" "+path] = operation
		}
	}
	return all
}

var placeholder = regexp.MustCompile(`\{[^{}"]*\}`)

// fill puts args, in turn, in the place of what text has in braces.
func fill(text string, args *[]any, escape func(string) string) string {
	return placeholder.ReplaceAllStringFunc(text, func(string) string {
		value := fmt.Sprint((*args)[0])
		*args = (*args)[1:]
		return escape(value)
	})
}

// prepare makes a call from a step such as `PUT /admin/dish/{id}?a={b}`. args fill the step, then the body.
func prepare(token, step, body string, args []any) call {
	method, path, _ := strings.Cut(step, " ")
	c := call{method: method, path: fill(path, &args, url.QueryEscape), header: "authentication", token: token}
	if c.body = fill(body, &args, strings.Clone); strings.HasPrefix(path, "/admin") {
		c.header = "token"
	}
	return c
}

// do times a step that must succeed, and returns its data.
func (t *tour) do(token, step, body string, args ...any) gjson.Result {
	return t.timed(step, prepare(token, step, body, args), "")
}

// refused times a step that a sample shop has no way to grant.
func (t *tour) refused(code, token, step, body string, args ...any) {
	t.timed(step+" (refused)", prepare(token, step, body, args), code)
}

func (t *tour) timed(label string, c call, refusal string) gjson.Result {
	if t.err != nil {
		return gjson.Result{}
	}
	began := time.Now()
	body, err := t.send(c)
	t.times[label] = append(t.times[label], time.Since(began))
	operation, _, _ := strings.Cut(strings.Join(strings.Fields(label)[:2], " "), "?")
	delete(t.untimed, operation)
	var code string
	if strings.HasPrefix(string(body), `{"code":0`) {
		code = gjson.GetBytes(body, "error").String()
	}
	if t.err = err; err == nil && code != refusal {
		t.err = fmt.Errorf("%s %s: %.300s", c.method, c.path, body)
	}
	return gjson.GetBytes(body, "data")
}

// command times a subcommand.
func (t *tour) command(run func(...string) ([]byte, error), name string, args ...string) {
	if t.err != nil {
		return
	}
	began := time.Now()
	output, err := run(append([]string{name}, args...)...)
	if err != nil {
		t.err = fmt.Errorf("kaifan %s: %w\n%s", name, err, output)
	}
	fmt.Printf("%10.0f ms  kaifan %s\n", time.Since(began).Seconds()*1000, name)
}

// printSlowest prints the medians of the slowest steps of a class.
func (t *tour) printSlowest(class string) {
	middle := func(label string) time.Duration {
		return slices.Sorted(slices.Values(t.times[label]))[len(t.times[label])/2]
	}
	labels := slices.DeleteFunc(slices.Sorted(maps.Keys(t.times)), func(label string) bool { return classOf(label) != class })
	slices.SortStableFunc(labels, func(a, b string) int { return int(middle(b) - middle(a)) })
	fmt.Printf("%q: %d timed, median %.1f ms. The slowest:\n", class, len(labels), middle(labels[len(labels)/2]).Seconds()*1000)
	for _, label := range labels[:min(*slowest, len(labels))] {
		fmt.Printf("%10.1f ms  %s\n", middle(label).Seconds()*1000, label)
	}
}
