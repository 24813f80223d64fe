package image

import (
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"time"

	"kaifan/internal/platform/db"
)

const (
	// grace lets a picture wait in a form before anything uses it.
	grace      = 7 * 24 * time.Hour
	prunedOnce = 1000
)

// Places lists the columns whose text may name a picture, the smallest tables first.
var Places = []struct{ Table, Column string }{
	{"dishes", "image"}, {"setmeals", "image"}, {"sales", "image"}, {"shop", "settings"}, {"carts", "content"}, {"order_lines", "image"},
}

var pictureName = regexp.MustCompile(`[0-9a-f]{32}\.jpg`)

// Prune deletes pictures that nothing uses and that were last uploaded over a week ago.
func (s *Service) Prune(ctx context.Context) error {
	before := s.db.Now().Add(-grace)
	var old []string
	if err := s.db.Select(ctx, &old, "SELECT name FROM pictures WHERE create_time < ?", before); err != nil || len(old) == 0 {
		return err
	}
	unused := map[string]bool{}
	for _, name := range old {
		unused[name] = true
	}
	// One snapshot, so that a picture is not missed on its way from a cart to an order.
	if err := s.db.InSnapshot(ctx, func(snapshot *db.Snapshot) error { return strikeUsed(ctx, snapshot, unused) }); err != nil {
		return err
	}
	// Since the snapshot, a picture may have been uploaded again or put on the menu.
	const still = "name = ? AND create_time < ? AND NOT EXISTS (SELECT 1 FROM dishes WHERE image = ?) AND NOT EXISTS (SELECT 1 FROM setmeals WHERE image = ?)"
	for _, name := range slices.Collect(maps.Keys(unused))[:min(len(unused), prunedOnce)] {
		if _, err := s.db.Exec(ctx, "DELETE FROM pictures WHERE "+still, name, before, Path+name, Path+name); err != nil {
			return err
		}
	}
	return nil
}

func strikeUsed(ctx context.Context, snapshot *db.Snapshot, unused map[string]bool) error {
	for _, place := range Places {
		err := snapshot.Each(ctx, "SELECT DISTINCT "+place.Column+" FROM "+place.Table, func(row []any) error {
			for _, name := range pictureName.FindAllString(fmt.Sprintf("%s", row[0]), -1) {
				delete(unused, name)
			}
			return nil
		})
		if err != nil || len(unused) == 0 {
			return err
		}
	}
	return nil
}
