package seckill

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"hash"
	"sync"

	"kaifan/internal/platform/clock"
)

// purpose keeps a pass of one kind from serving as another.
type purpose byte

const (
	forPath purpose = iota
	forCaptcha
)

// A pass is its expiry and some random bytes, then half of an HMAC over those, its purpose and its buyer.
const (
	expiryBytes = 8
	headBytes   = expiryBytes + 6
	proofBytes  = 16
)

var passEncoding = base64.RawURLEncoding.Strict()

// pass is what a valid pass tells its issuer.
type pass struct {
	expires clock.Instant
	// secret is the half of the HMAC that the diner never sees.
	secret [sha256.Size - proofBytes]byte
}

// signer makes passes, hidden paths and captcha ids, that any node can check without storage.
type signer struct{ macs sync.Pool }

func newSigner(key []byte) *signer {
	return &signer{macs: sync.Pool{New: func() any { return hmac.New(sha256.New, key) }}}
}

func (s *signer) sum(use purpose, buyer Buyer, head []byte) []byte {
	message := append(append(make([]byte, 0, 64), byte(use)), head...)
	message = binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(message, uint64(buyer.SaleID)), uint64(buyer.DinerID))
	mac := s.macs.Get().(hash.Hash)
	defer s.macs.Put(mac)
	mac.Reset()
	mac.Write(message)
	return mac.Sum(message[:0])
}

func (s *signer) issue(use purpose, buyer Buyer, expires clock.Instant) (string, pass) {
	head := make([]byte, headBytes)
	binary.BigEndian.PutUint64(head, uint64(expires))
	rand.Read(head[expiryBytes:])
	sum := s.sum(use, buyer, head)
	return passEncoding.EncodeToString(append(head, sum[:proofBytes]...)), pass{expires, [16]byte(sum[proofBytes:])}
}

func (s *signer) verify(use purpose, buyer Buyer, token string, now clock.Instant) (pass, bool) {
	// The decoder skips line breaks, which would give one pass many spellings.
	if len(token) != passEncoding.EncodedLen(headBytes+proofBytes) {
		return pass{}, false
	}
	raw, err := passEncoding.DecodeString(token)
	if err != nil || len(raw) != headBytes+proofBytes {
		return pass{}, false
	}
	sum := s.sum(use, buyer, raw[:headBytes])
	p := pass{clock.Instant(binary.BigEndian.Uint64(raw)), [16]byte(sum[proofBytes:])}
	return p, hmac.Equal(raw[headBytes:], sum[:proofBytes]) && now < p.expires
}
