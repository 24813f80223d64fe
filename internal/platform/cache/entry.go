package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"

	"github.com/klauspost/compress/gzip"
)

// minGzip is the size below which compression saves less than its headers and its work cost.
const minGzip = 512

// Entry is a reply that is ready to send. It is shared, so nobody may change it.
type Entry struct {
	Body []byte
	// Gzipped is nil when compression is not worth it.
	Gzipped []byte
	// ETag is quoted. It depends on Body alone, so all nodes agree on it.
	ETag string
}

// NewEntry prepares body for sending, and keeps it.
func NewEntry(body []byte) *Entry {
	sum := sha256.Sum256(body)
	return &Entry{Body: body, Gzipped: compress(body), ETag: `"` + base64.RawURLEncoding.EncodeToString(sum[:15]) + `"`}
}

func compress(body []byte) []byte {
	if len(body) < minGzip {
		return nil
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(body) // a bytes.Buffer cannot fail
	_ = w.Close()
	if packed.Len() > len(body)*9/10 {
		return nil
	}
	return bytes.Clone(packed.Bytes())
}
