package reply

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"sync"
)

// Listen lets a server's replies of some length leave in one write. net/http sends the first 4 KB
// by itself, which costs both ends a second system call.
func Listen(server *http.Server, listener net.Listener) net.Listener {
	server.ConnContext = func(ctx context.Context, c net.Conn) context.Context { return context.WithValue(ctx, connKey{}, c) }
	return joiningListener{listener}
}

type connKey struct{}

type joiningListener struct{ net.Listener }

func (l joiningListener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if tcp, ok := accepted.(*net.TCPConn); ok {
		return &joiningConn{TCPConn: tcp, sink: tcp}, nil
	}
	return accepted, err
}

type joiningConn struct {
	*net.TCPConn
	sink io.Writer
}

func (c *joiningConn) Write(p []byte) (int, error) { return c.sink.Write(p) }

var buffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 32<<10) }}

// joinWrites sends together what write sends on a request's connection.
func joinWrites(ctx context.Context, write func()) {
	c, ok := ctx.Value(connKey{}).(*joiningConn)
	if !ok {
		write()
		return
	}
	buffer := buffers.Get().(*bufio.Writer)
	defer buffers.Put(buffer)
	buffer.Reset(c.TCPConn)
	c.sink = buffer
	write()
	if c.sink = c.TCPConn; buffer.Flush() != nil {
		_ = c.Close() // net/http has not seen the failure, and would go on after half a reply.
	}
}
