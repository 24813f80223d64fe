package hub

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/gorilla/websocket"

	"kaifan/internal/httpapi/reply"
	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/session"
)

const (
	pingEvery = 20 * time.Second
	// A peer that answers no ping for this long is gone.
	silence   = 70 * time.Second
	writeWait = 10 * time.Second
	// socketLife makes a client show its token again, which may have lapsed.
	socketLife = 24 * time.Hour
)

// backlog is how many frames a reader may fall behind before it is dropped.
var backlog = map[actor.Kind]int{actor.Staff: 512, actor.Diner: 32}

var (
	errForeignOrigin = errs.New(errs.Forbidden, "socket.foreign_origin", "不接受来自其他网站的连接", "A socket cannot be opened from another site.")
	errTooMany       = errs.New(errs.TooMany, "socket.too_many", "连接数过多", "Too many sockets are open.").After(pingEvery)
	heartbeatFrame   = prepare(fmt.Appendf(nil, `{"type":%d}`, heartbeat))

	upgrader = websocket.Upgrader{
		ReadBufferSize: 256, WriteBufferPool: &sync.Pool{}, HandshakeTimeout: writeWait,
		CheckOrigin: func(*http.Request) bool { return true }, // authenticate has checked it where it matters.
	}
)

type client struct {
	session  *session.Session
	audience audience
	// stock marks sky-take-out's console.
	stock  bool
	frames chan *websocket.PreparedMessage
	drop   context.CancelFunc
}

// prepare frames text once for all who get it.
func prepare(text []byte) *websocket.PreparedMessage {
	frame, _ := websocket.NewPreparedMessage(websocket.TextMessage, text) // It writes to memory.
	return frame
}

func (c *client) offer(frame *websocket.PreparedMessage) {
	select {
	case c.frames <- frame:
	default:
		c.drop()
	}
}

// Serve upgrades the request, and has it pushed to until either side ends. The sid in its path means nothing.
func (h *Hub) Serve(exchange *gin.Context) {
	s, stock, err := h.authenticate(exchange)
	if err != nil {
		reply.Fail(exchange, err)
		return
	}
	ctx, drop := context.WithTimeout(context.Background(), socketLife)
	c := &client{session: s, audience: allStaff, stock: stock, frames: make(chan *websocket.PreparedMessage, backlog[s.Actor.Kind]), drop: drop}
	if s.Actor.Kind == actor.Diner {
		c.audience = audience{actor.Diner, s.Actor.ID}
	}
	// Joining before the handshake ends means that the client misses nothing after it.
	if !h.add(c) {
		drop()
		reply.Fail(exchange, errTooMany)
		return
	}
	context.AfterFunc(ctx, func() { h.remove(c) })
	conn, err := upgrader.Upgrade(exchange.Writer, exchange.Request, nil)
	if err != nil {
		drop()
		return // The upgrader has replied.
	}
	context.AfterFunc(ctx, func() { _ = conn.Close() }) // This also frees a write that is stuck.
	// The handler returns, so that a socket does not keep its deep stack and its request.
	go c.read(conn)
	go c.write(ctx, conn)
}

// authenticate takes a single-use ticket or, from our own pages only, the stock console's cookie.
func (h *Hub) authenticate(exchange *gin.Context) (s *session.Session, stock bool, err error) {
	ctx := exchange.Request.Context()
	if ticket := exchange.Query("ticket"); ticket != "" {
		if s, err = h.issuers[actor.Staff].Redeem(ctx, ticket); errors.Is(err, session.ErrLoginNeeded) {
			s, err = h.issuers[actor.Diner].Redeem(ctx, ticket)
		}
		return s, false, err
	}
	token, err := exchange.Cookie("token")
	if err != nil {
		return nil, false, session.ErrLoginNeeded
	}
	if !h.isOwnOrigin(exchange.Request) {
		return nil, false, errForeignOrigin
	}
	s, err = h.issuers[actor.Staff].Verify(ctx, token)
	return s, true, err
}

// isOwnOrigin accepts a request with no Origin, which does not come from a browser.
func (h *Hub) isOwnOrigin(request *http.Request) bool {
	origin := request.Header.Get("Origin")
	parsed, err := url.Parse(origin)
	return origin == "" || origin == h.publicURL || err == nil && strings.EqualFold(parsed.Host, request.Host)
}

// read discards what the peer sends, and notices when it has gone.
func (c *client) read(conn *websocket.Conn) {
	defer c.drop()
	extend := func(string) error { return conn.SetReadDeadline(time.Now().Add(silence)) }
	conn.SetReadLimit(1024)
	conn.SetPongHandler(extend)
	for err := extend(""); err == nil; {
		_, _, err = conn.ReadMessage()
	}
}

func (c *client) write(ctx context.Context, conn *websocket.Conn) {
	defer c.drop()
	pings := time.NewTicker(pingEvery)
	defer pings.Stop()
	for err := error(nil); err == nil; {
		select {
		case <-ctx.Done():
			return
		case frame := <-c.frames:
			err = errors.Join(conn.SetWriteDeadline(time.Now().Add(writeWait)), conn.WritePreparedMessage(frame))
		case <-pings.C:
			// Scripts cannot see pings, so our own clients also get a frame that shows the link is alive.
			if err = conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(writeWait)); !c.stock {
				c.offer(heartbeatFrame)
			}
		}
	}
}
