package main

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// The kinds of sample that have a target of their own, or none.
const (
	aYear   = "a year"
	anyPart = "any part"
	// A tenth of the orders are exported, and never all of them.
	aTenth = "a tenth"
)

// sample is one thing to ask of a route: parameters and their values, in pairs.
type sample struct {
	kind  string
	pairs []any
}

// samples says what to give the parameters that list no values of their own. A key is a parameter's
// name, after as much of the path as tells it from its namesakes.
type samples map[string][]sample

func (s samples) add(key, kind string, value any, more ...any) {
	s[key] = append(s[key], sample{kind, append([]any{key[strings.LastIndex(key, " ")+1:], value}, more...)})
}

func (s samples) of(path string, parameter gjson.Result) ([]sample, bool) {
	name := parameter.Get("name").String()
	for ; path != ""; path = path[:strings.LastIndex(path, "/")] {
		if found, ok := s[path+" "+name]; ok {
			return found, true
		}
	}
	if found, ok := s[name]; ok {
		return found, true
	}
	var listed []sample
	for _, value := range parameter.Get("schema.enum").Array() {
		listed = append(listed, sample{value.String(), []any{name, value}})
	}
	return listed, listed != nil
}

// commonSamples are taken from an order in the middle of the history.
func (t *tour) commonSamples(s samples) {
	const search = "GET /admin/order/conditionSearch?mode=delivery&pageSize=1&page={page}"
	total := t.do(t.owner, search, "", 1).Get("total").Int()
	old := t.do(t.owner, search, "", total/2).Get("records.0")
	number, phone := old.Get("number").String(), old.Get("phone").String()
	if t.err != nil {
		return
	}
	for name, whole := range map[string]string{"number": number, "phone": phone} {
		s.add(name, "whole", whole)
		s.add(name, "last four", whole[len(whole)-4:])
		s.add(name, anyPart, whole[len(whole)-6:])
	}
	s.add("/admin/order phone", "last four, completed", phone[len(phone)-4:], "status", 5)
	s["/admin/order phone"] = append(s["/admin/order phone"], s["phone"]...)
	s.add("/admin/order id", "old", old.Get("id"))
	s.add("/admin/diner id", "old", old.Get("userId"))
	s.add("userId", "old", old.Get("userId"))
	s.add("name", anyPart, "王")

	s.add("begin", "30 days", daysAgo(47), "end", daysAgo(18))
	s.add("begin", aYear, daysAgo(364), "end", daysAgo(0))
	s.add("/admin/order/export begin", aTenth, daysAgo(53), "end", daysAgo(17))
	s.add("beginTime", "a month", daysAgo(47)+" 12:00:00", "endTime", daysAgo(18)+" 12:00:00")
	s.add("beginTime", "eleven months, cancelled at a table", daysAgo(340)+" 12:00:00", "endTime", daysAgo(5)+" 12:00:00", "status", 6, "mode", "table")
	s.add("endTime", "half a year ago", daysAgo(180)+" 12:00:00")
	s.add("pageSize", "100", 100)
	s.add("blocked", "true", true)
	s.add("blocked", "false", false)
	s.add("action", anyPart, "price")
	s.add("subject", anyPart, "面")
	s.add("employeeId", "owner", 1)
	s.add("origin", "given", "https://shop.example")
	s["page"], s["end"] = nil, nil // They come with the others.
}

// readEverything calls each GET that changeEverything has not: with its required parameters, then
// with each sample of each other parameter.
func (t *tour) readEverything(diner string, s samples) {
	t.commonSamples(s)
	all := operations()
	for _, operation := range slices.Sorted(maps.Keys(all)) {
		path, isRead := strings.CutPrefix(operation, "GET ")
		if !isRead || slices.Contains(readsThatChange, operation) || t.err != nil {
			continue
		}
		token := diner
		if strings.HasPrefix(path, "/admin") {
			token = t.owner
		}
		var required []any
		variants := []sample{{}}
		for _, parameter := range all[operation].Get("parameters").Array() {
			found, known := s.of(path, parameter)
			switch {
			case !known:
				t.err = fmt.Errorf("bench/reads.go has no sample of %s for %s", parameter.Get("name"), operation)
			case len(found) > 0 && found[0].kind == aTenth:
				variants = found
			case len(found) > 0 && parameter.Get("required").Bool():
				required = append(required, found[0].pairs...)
			default:
				variants = append(variants, found...)
			}
		}
		for _, variant := range variants {
			t.readPages(token, operation, required, variant)
			t.failedReads, t.err = errors.Join(t.failedReads, t.err), nil
		}
	}
}

// readPages times a read and, if it is a list of several pages, its middle and last.
func (t *tour) readPages(token, operation string, required []any, variant sample) {
	label := operation
	if variant.kind != "" {
		label += fmt.Sprintf(" (%s: %s)", variant.pairs[0], variant.kind)
	}
	read := func(label string, more ...any) gjson.Result {
		step, pairs := operation+"?", slices.Concat(required, variant.pairs, more)
		var inPath, inQuery []any
		for pair := range slices.Chunk(pairs, 2) {
			if strings.Contains(operation, fmt.Sprintf("{%s}", pair[0])) {
				inPath = append(inPath, pair[1])
			} else {
				step, inQuery = fmt.Sprintf("%s%s={}&", step, pair[0]), append(inQuery, pair[1])
			}
		}
		return t.timed(label, prepare(token, step, "", append(inPath, inQuery...)), "")
	}
	first := read(label)
	if total, size := first.Get("total").Int(), first.Get("records.#").Int(); size > 0 && total > 2*size {
		last := (total + size - 1) / size
		read(label+" middle page", "page", last/2)
		read(label+" last page", "page", last)
	}
}
