// Package stock counts what is limited on a business day: a dish's portions and a slot's places.
// Each taking is recorded against its holder, so it is returned once, to the day it came from.
package stock

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
)

// Key names one limited thing on one day.
type Key struct {
	Day      clock.Day `db:"business_day"`
	Resource string    `db:"resource"`
}

// DishKey names a dish's portions.
func DishKey(day clock.Day, dishID int64) Key {
	return Key{day, "dish:" + strconv.FormatInt(dishID, 10)}
}

// SlotKey names a slot's places.
func SlotKey(day clock.Day, slot clock.Instant) Key {
	return Key{day, "slot:" + strconv.FormatInt(int64(slot), 10)}
}

func (k Key) compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Day, other.Day), cmp.Compare(k.Resource, other.Resource))
}

// Need asks for units of something of which the day has Limit.
type Need struct {
	Key
	Units, Limit int
	// Short words the refusal when only left units remain.
	Short func(left int) *errs.Error
}

type usage struct {
	Key
	Used int `db:"used"`
}

type hold struct {
	Holder string `db:"holder"`
	Key
	Units int `db:"units"`
}

var (
	usages = db.NewTable[usage]("stock_usage", nil)
	holds  = db.NewTable[hold]("stock_holds", nil)
)

// Usage says how much of each thing is taken. What is absent is untouched.
type Usage map[Key]int

// Read returns the usage of some days, without locking.
func Read(ctx context.Context, q db.Querier, days ...clock.Day) (Usage, error) {
	if len(days) == 0 {
		return Usage{}, nil
	}
	return readUsage(ctx, q, "business_day IN (?)", days)
}

func readUsage(ctx context.Context, q db.Querier, condition string, args ...any) (Usage, error) {
	rows, err := usages.All(ctx, q, condition, args...)
	used := make(Usage, len(rows))
	for _, row := range rows {
		used[row.Key] = row.Used
	}
	return used, err
}

// Left returns what remains of a limit.
func (u Usage) Left(key Key, limit int) int { return max(0, limit-u[key]) }

// Check refuses needs that cannot all be met. Several may share a key.
func (u Usage) Check(needs []Need) error {
	wanted := map[Key]int{}
	for _, need := range needs {
		wanted[need.Key] += need.Units
		if left := u.Left(need.Key, need.Limit); wanted[need.Key] > left {
			return need.Short(left)
		}
	}
	return nil
}

// Ledger hands out locked stock in memory and then writes it all at once.
type Ledger struct {
	stored, used Usage
	taken        []taking
}

type taking struct {
	holder *string
	Need
}

// Lock locks, in key order, everything that the needs touch.
func Lock(ctx context.Context, tx *db.Tx, needs []Need) (*Ledger, error) {
	if len(needs) == 0 {
		return &Ledger{}, nil
	}
	keys := map[Key]bool{}
	for _, need := range needs {
		keys[need.Key] = true
	}
	var rows []usage
	var days []clock.Day
	var resources []string
	for _, key := range slices.SortedFunc(maps.Keys(keys), Key.compare) {
		rows, days, resources = append(rows, usage{Key: key}), append(days, key.Day), append(resources, key.Resource)
	}
	if err := usages.Ensure(ctx, tx, rows, "business_day", "resource"); err != nil {
		return nil, err
	}
	stored, err := readUsage(ctx, tx, "business_day IN (?) AND resource IN (?)", slices.Compact(days), resources)
	return &Ledger{stored: stored, used: maps.Clone(stored)}, err
}

// Take meets all of a holder's needs, which Lock was given, or none. holder points to where its
// name will be by the time of Write.
func (l *Ledger) Take(holder *string, needs []Need) error {
	if len(needs) == 0 {
		return nil
	}
	if err := l.used.Check(needs); err != nil {
		return err
	}
	for _, need := range needs {
		l.used[need.Key] += need.Units
		l.taken = append(l.taken, taking{holder, need})
	}
	return nil
}

// Write stores what was taken or given back.
func (l *Ledger) Write(ctx context.Context, tx *db.Tx) error {
	var changed []usage
	for key, used := range l.used {
		if used != l.stored[key] {
			changed = append(changed, usage{key, used})
		}
	}
	if err := usages.Upsert(ctx, tx, changed, "business_day", "resource"); err != nil {
		return err
	}
	held := make([]hold, len(l.taken))
	for i, t := range l.taken {
		held[i] = hold{*t.holder, t.Key, t.Units}
	}
	return holds.Add(ctx, tx, held, "holder", "business_day", "resource")
}

// Take is Lock, Take and Write for one holder.
func Take(ctx context.Context, tx *db.Tx, holder string, needs []Need) error {
	ledger, err := Lock(ctx, tx, needs)
	if err != nil {
		return err
	}
	if err := ledger.Take(&holder, needs); err != nil {
		return err
	}
	return ledger.Write(ctx, tx)
}

// Return gives back all that a holder has. The caller has locked the holder's own row.
func Return(ctx context.Context, tx *db.Tx, holder string) error {
	return Shrink(ctx, tx, holder, 0, 1)
}

// Shrink lets a holder keep the fraction keep/of of each thing it has, rounded up, and gives back
// the rest. It keeps what is from the earliest days, which was used first.
func Shrink(ctx context.Context, tx *db.Tx, holder string, keep, of int) error {
	held, err := holds.All(ctx, tx, "holder = ? ORDER BY business_day, resource", holder)
	if len(held) == 0 || err != nil {
		return err
	}
	kept, touched := map[string]int{}, make([]Need, len(held))
	for i, h := range held {
		kept[h.Resource] += h.Units
		touched[i].Key = h.Key
	}
	ledger, err := Lock(ctx, tx, touched)
	if err != nil {
		return err
	}
	for resource, all := range kept {
		kept[resource] = (all*keep + of - 1) / of
	}
	for i, h := range held {
		held[i].Units = min(h.Units, kept[h.Resource])
		kept[h.Resource] -= held[i].Units
		ledger.used[h.Key] -= h.Units - held[i].Units
	}
	if err := ledger.Write(ctx, tx); err != nil {
		return err
	}
	if keep > 0 {
		return holds.Upsert(ctx, tx, held, "holder", "business_day", "resource")
	}
	_, err = tx.Exec(ctx, "DELETE FROM stock_holds WHERE holder = ?", holder)
	return err
}
