// Package printertest holds stand-ins for receipt printers, on loopback. Each fails the test on a
// command that a ticket has no business sending.
package printertest

import (
	"bufio"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// Mood is how a stand-in behaves.
type Mood int

// The moods.
const (
	Ready Mood = iota
	NoPaper
	Offline
	// Mute is a printer that prints and never answers.
	Mute
	// WebServer is no printer: it answers its first line as an HTTP server would.
	WebServer
	// LosesReply is Feie printing a ticket and failing to say so.
	LosesReply
	// RefusesTickets is Feie saying that the printer is ready, and then refusing to print.
	RefusesTickets
	// Stalled is Feie answering nothing until the caller gives up.
	Stalled
)

// roll is what a stand-in has printed, and its mood.
type roll struct {
	mu      sync.Mutex
	mood    Mood
	calls   int
	tickets []string
}

// Set changes the mood, from the next call.
func (r *roll) Set(mood Mood) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.mood = mood
}

// Tickets returns the text of each ticket so far.
func (r *roll) Tickets() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.tickets)
}

// Calls counts connections or requests.
func (r *roll) Calls() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.calls
}

func (r *roll) called() Mood {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.calls++
	return r.mood
}

func (r *roll) print(ticket string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tickets = append(r.tickets, ticket)
}

// ESCPOS is a network printer.
type ESCPOS struct {
	roll
	Address netip.AddrPort
	t       testing.TB
}

// NewESCPOS starts a printer that lasts until the test ends.
func NewESCPOS(t testing.TB) *ESCPOS {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	p := &ESCPOS{Address: netip.MustParseAddrPort(listener.Addr().String()), t: t}
	var serving sync.WaitGroup
	serving.Go(func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			p.serve(conn)
			_ = conn.Close()
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		serving.Wait()
	})
	return p
}

// arguments gives the number of bytes that follow each command that we know.
var arguments = map[string]int{"\x10\x04": 1, "\x1b@": 0, "\x1c&": 0, "\x1ba": 1, "\x1bE": 1, "\x1d!": 1, "\x1bd": 1, "\x1dV": 2}

func (p *ESCPOS) serve(conn net.Conn) {
	in := bufio.NewReader(conn)
	switch mood := p.called(); mood {
	case Offline:
	case WebServer:
		_, _ = in.ReadString('\n')
		_, _ = io.WriteString(conn, "HTTP/1.1 400 Bad Request\r\n\r\n")
		if rest, _ := io.ReadAll(in); len(rest) > 0 {
			p.print(string(rest))
		}
	default:
		p.interpret(in, conn, map[Mood][]byte{Ready: {0x12}, NoPaper: {0x72}}[mood])
	}
}

func (p *ESCPOS) interpret(in *bufio.Reader, out io.Writer, status []byte) {
	var text []byte
	for b, err := in.ReadByte(); err == nil; b, err = in.ReadByte() {
		if b >= ' ' || b == '\n' {
			text = append(text, b)
			continue
		}
		second, _ := in.ReadByte()
		command := string([]byte{b, second})
		count, known := arguments[command]
		assert.True(p.t, known, "the printer was sent the command %q", command)
		_, _ = in.Discard(count)
		switch command {
		case "\x10\x04":
			_, _ = out.Write(status)
		case "\x1dV":
			decoded, err := simplifiedchinese.GBK.NewDecoder().Bytes(text)
			assert.NoError(p.t, err)
			p.print(strings.TrimPrefix(string(decoded), "\n"))
			text = nil
		}
	}
}
