package seckill

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
)

// Ledger decides a batch of entries in memory, on sales that are locked once for all of them.
type Ledger struct {
	sales  map[int64]*Sale
	taken  map[int64]int
	won    map[Buyer]bool
	wins   []pendingWin
	losses []loss
}

type pendingWin struct {
	Buyer
	orderID *int64
}

// Lock locks the entries' sales and reads who among them has won before.
func (s *Service) Lock(ctx context.Context, tx *db.Tx, entries []Entry) (*Ledger, error) {
	l := &Ledger{taken: map[int64]int{}, won: make(map[Buyer]bool, len(entries))}
	if len(entries) == 0 {
		return l, nil
	}
	saleIDs, dinerIDs := make([]int64, len(entries)), make([]int64, len(entries))
	for i, e := range entries {
		saleIDs[i], dinerIDs[i] = e.SaleID, e.DinerID
	}
	slices.Sort(saleIDs)
	saleIDs = slices.Compact(saleIDs)
	var err error
	if l.sales, err = sales.Keyed(ctx, tx, func(s *Sale) int64 { return s.ID }, "id IN (?) ORDER BY id"+tx.ForUpdate(), saleIDs); err != nil {
		return nil, err
	}
	earlier, err := wins.All(ctx, tx, "sale_id IN (?) AND user_id IN (?)", saleIDs, dinerIDs)
	for _, w := range earlier {
		l.won[w.Buyer] = true
	}
	return l, err
}

// Offer returns the sale of an entry that was made in time.
func (l *Ledger) Offer(e Entry) (*Sale, error) {
	sale := l.sales[e.SaleID]
	if sale == nil {
		return nil, ErrNotFound
	}
	return sale, sale.openAt(e.Time)
}

// Decide gives an entry a unit, or returns why not. refusal is why its order cannot be made, if
// it cannot; otherwise orderID points to where the order's id will be by the time of Write.
func (l *Ledger) Decide(e Entry, refusal error, orderID *int64) error {
	if l.won[e.buyer()] {
		return ErrAlreadyWon
	}
	if refusal == nil && l.taken[e.SaleID] >= l.sales[e.SaleID].free() {
		refusal = ErrSoldOut
	}
	if refusal != nil {
		why := errs.Of(refusal)
		l.losses = append(l.losses, loss{e.buyer(), why.Code, fmt.Sprintf("%.250s", why.Text.ZH), fmt.Sprintf("%.250s", why.Text.EN)})
		return refusal
	}
	l.won[e.buyer()] = true
	l.taken[e.SaleID]++
	l.wins = append(l.wins, pendingWin{e.buyer(), orderID})
	return nil
}

// Write stores the decisions, once the winners' orders have their ids.
func (l *Ledger) Write(ctx context.Context, tx *db.Tx) error {
	for saleID, count := range l.taken {
		if err := tx.ExecOne(ctx, "UPDATE sales SET sold = sold + ? WHERE id = ? AND sold + ? <= reserved", count, saleID, count); err != nil {
			return err
		}
	}
	rows := make([]win, len(l.wins))
	for i, w := range l.wins {
		rows[i] = win{Buyer: w.Buyer, OrderID: *w.orderID}
	}
	slices.SortFunc(rows, func(a, b win) int { return cmp.Compare(a.DinerID, b.DinerID) }) // Key order inserts faster.
	if err := wins.InsertAll(ctx, tx, rows); err != nil {
		return err
	}
	return losses.Upsert(ctx, tx, l.losses, "sale_id", "user_id")
}

// Release puts a cancelled win's unit back on sale, once.
func (s *Service) Release(ctx context.Context, tx *db.Tx, saleID, dinerID int64) error {
	if _, err := sales.Lock(ctx, tx, saleID); err != nil {
		return err
	}
	released, err := tx.Exec(ctx, "UPDATE sale_wins SET released = TRUE WHERE sale_id = ? AND user_id = ? AND NOT released", saleID, dinerID)
	if released == 0 || err != nil {
		return err
	}
	tx.AfterCommit(s.changed.Send)
	return tx.ExecOne(ctx, "UPDATE sales SET sold = sold - 1 WHERE id = ? AND sold > 0", saleID)
}
