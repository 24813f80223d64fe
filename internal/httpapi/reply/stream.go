package reply

import (
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
)

// stall is how long a client may take no bytes of a stream before it is dropped.
const stall = time.Minute

// Stream is a download that is made while it is sent.
type Stream struct {
	Name        string
	ContentType string
	// Records and Bytes are roughly what will come, for showing progress.
	Records, Bytes int
	Write          func(io.Writer) error
}

// Send writes a stream. If that fails, the status has gone already, so the connection is cut
// before the body's end mark, and the client sees a broken download and not a short one.
func Send(c *gin.Context, stream Stream) {
	attach(c, stream.Name, stream.ContentType)
	c.Header("X-Total-Count", strconv.Itoa(stream.Records))
	c.Header("X-Expected-Length", strconv.Itoa(stream.Bytes))
	c.Header("X-Accel-Buffering", "no")
	c.Writer.Flush()
	body := patientWriter{c.Writer, http.NewResponseController(c.Writer)}
	if err := stream.Write(body); err != nil {
		_ = c.Error(err) // It returns its argument.
		body.allow(-stall)
	}
}

// patientWriter limits each write, and not the whole reply, in time.
type patientWriter struct {
	body       io.Writer
	connection *http.ResponseController
}

func (w patientWriter) Write(p []byte) (int, error) {
	w.allow(stall)
	return w.body.Write(p)
}

func (w patientWriter) allow(wait time.Duration) {
	_ = w.connection.SetWriteDeadline(time.Now().Add(wait)) //nolint:forbidigo // A socket runs on real time. This fails only once it is closed.
}
