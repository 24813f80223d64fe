// Package gather lets concurrent callers share a round trip to a server.
package gather

import (
	"runtime"
	"sync"
)

// maxBatch keeps one batch from holding up Redis, which runs a script without pause.
const maxBatch = 256

// Batcher makes a batch of the items that arrive while the one before is on its way. An item that
// finds nothing on its way leaves at once.
type Batcher[T any] struct {
	flush func([]T)

	mu   sync.Mutex
	last *batch[T]
}

type batch[T any] struct {
	items  []T
	sealed bool
	done   sync.WaitGroup
}

// New returns a Batcher. flush is given one batch at a time, and writes each answer into its item.
func New[T any](flush func(items []T)) *Batcher[T] {
	return &Batcher[T]{flush: flush, last: &batch[T]{sealed: true}}
}

// Do returns item as flush left it.
func (b *Batcher[T]) Do(item T) T {
	b.mu.Lock()
	last := b.last
	if place := len(last.items); !last.sealed && place < maxBatch {
		last.items = append(last.items, item)
		b.mu.Unlock()
		last.done.Wait()
		return last.items[place]
	}
	// Whoever opens a batch sends it, so there is no goroutine to hand over to.
	next := &batch[T]{items: append(make([]T, 0, len(last.items)+1), item)}
	next.done.Add(1)
	defer next.done.Done()
	b.last = next
	b.mu.Unlock()

	last.done.Wait()
	runtime.Gosched() // requests that are ready to run join in; with none, this returns at once
	b.mu.Lock()
	next.sealed = true
	b.mu.Unlock()
	b.flush(next.items)
	return next.items[0]
}
