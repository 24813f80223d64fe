package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed load.lua
var loadScript []byte

type measurement struct {
	count        int
	began, ended time.Time
	p99          time.Duration
	// cpu says where the processor time went.
	cpu string
}

func (m measurement) rate() float64 { return float64(m.count) / m.ended.Sub(m.began).Seconds() }

func (m measurement) tail() string {
	if m.p99 == 0 {
		return ""
	}
	return fmt.Sprintf("%.1f ms", m.p99.Seconds()*1000)
}

func median(rounds []measurement) measurement {
	return slices.SortedFunc(slices.Values(rounds), func(a, b measurement) int { return cmp.Compare(a.rate(), b.rate()) })[len(rounds)/2]
}

// call is one HTTP request.
type call struct{ method, path, header, token, body, contentType string }

// load is what wrk sends. Every reply must hold expected, and those that also hold marked are counted.
type load struct {
	url              string
	calls            []call
	expected, marked string
	// once sends each call one time, rather than all of them in a circle for a round's length.
	once bool
}

func (s *shop) wrk(l load) (m measurement, err error) {
	var lines strings.Builder
	for _, c := range l.calls {
		lines.WriteString(strings.Join([]string{c.method, c.path, c.header, c.token, c.body}, "\t") + "\n")
	}
	script, calls := filepath.Join(s.dir, "load.lua"), filepath.Join(s.dir, "calls")
	if err := cmp.Or(os.WriteFile(script, loadScript, 0o600), os.WriteFile(calls, []byte(lines.String()), 0o600)); err != nil {
		return m, err
	}
	duration, mode := *length, "circle"
	if l.once {
		duration, mode = time.Minute, "once"
	}
	output, err := exec.Command("wrk", "-t1", fmt.Sprint("-c", connections), fmt.Sprintf("-d%.0fs", duration.Seconds()), "--timeout", "30s",
		"-s", script, l.url, "--", calls, l.expected, l.marked, mode).CombinedOutput()
	_, result, found := strings.Cut(string(output), "RESULT ")
	if err != nil || !found {
		return m, fmt.Errorf("wrk (apt-get install wrk): %w\n%s", err, output)
	}
	var began, ended, p99 int64
	var wrong int
	if _, err := fmt.Sscan(result, &began, &ended, &m.count, &wrong, &p99); err != nil {
		return m, err
	}
	if wrong > 0 {
		return m, fmt.Errorf("%d wrong replies: %s", wrong, result)
	}
	m.began, m.ended, m.p99 = time.UnixMicro(began), time.UnixMicro(ended), time.Duration(p99)*time.Microsecond
	return m, nil
}

// run does one round, and adds each server's processor time, which only Linux tells.
func (s *shop) run(c contender) (measurement, error) {
	if c.before != nil {
		if err := c.before(); err != nil {
			return measurement{}, err
		}
	}
	before := make([]time.Duration, len(s.servers))
	for i, server := range s.servers {
		before[i] = cpuTime(server.PID())
	}
	m, err := c.round()
	for i, server := range s.servers {
		if each := (cpuTime(server.PID()) - before[i]).Seconds() * 1e6 / float64(m.count); each*m.rate() > 20_000 { // 2% of a core.
			m.cpu += fmt.Sprintf("%s %.0f  ", server.name, each)
		}
	}
	return m, err
}

func cpuTime(pid int) (used time.Duration) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if fields := strings.Fields(string(stat)); len(fields) > 14 {
		for _, field := range fields[13:15] {
			ticks, _ := strconv.Atoi(field)
			used += time.Duration(ticks) * 10 * time.Millisecond
		}
	}
	return used
}
