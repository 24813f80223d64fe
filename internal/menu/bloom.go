package menu

import (
	"context"
	"encoding/binary"
	"sync/atomic"

	"github.com/bits-and-blooms/bloom/v3"
)

const falsePositives = 0.01

// Categories and items number separately, so a kind goes into the filter with each id.
const (
	categoryKind byte = iota
	itemKind
)

// knownIDs is a Bloom filter of the ids that exist at one menu version. It is rebuilt for each
// version, which is how it forgets what was deleted.
type knownIDs struct {
	current    atomic.Pointer[versionedFilter]
	rebuilding atomic.Bool
}

type versionedFilter struct {
	version int64
	filter  *bloom.BloomFilter
}

func filterKey(kind byte, id int64) []byte {
	return binary.BigEndian.AppendUint64([]byte{kind}, uint64(id))
}

// mayExist is false only for an id that certainly does not exist. An outdated filter passes everything.
func (s *Service) mayExist(kind byte, id int64) bool {
	known := s.known.current.Load()
	if known.version == s.parts.Version.Seen() {
		return known.filter.Test(filterKey(kind, id))
	}
	if s.known.rebuilding.CompareAndSwap(false, true) {
		go func() {
			defer s.known.rebuilding.Store(false)
			_ = s.rebuildFilter(context.Background()) // The next reader tries again, and meets the error itself.
		}()
	}
	return true
}

func (s *Service) rebuildFilter(ctx context.Context) error {
	version := s.parts.Version.Seen()
	catalog, err := s.Catalog(ctx, s.parts.DB)
	if err != nil {
		return err
	}
	// The margin makes up for the estimate being loose on a small menu.
	filter := bloom.NewWithEstimates(uint(len(catalog.items)+len(catalog.whole.Categories))+100, falsePositives)
	for _, heading := range catalog.whole.Categories {
		filter.Add(filterKey(categoryKind, heading.ID))
	}
	for id := range catalog.items {
		filter.Add(filterKey(itemKind, id))
	}
	s.known.current.Store(&versionedFilter{version, filter})
	return nil
}
