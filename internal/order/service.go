package order

import (
	"context"

	"kaifan/internal/platform/bus"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/gather"
	"kaifan/internal/platform/serial"
)

// Service stores orders. What changes several domains at once is entered through package checkout.
type Service struct {
	db     *db.DB
	feed   *Feed
	totals *gather.Batcher[totalsRead]
}

// New returns the service.
func New(d *db.DB, b bus.Bus) *Service {
	s := &Service{db: d, feed: newFeed(d, b)}
	s.totals = gather.New(s.readTotals)
	return s
}

// Feed returns the news of every node's orders.
func (s *Service) Feed() *Feed { return s.feed }

// Insert stores orders with their lines, and gives each its id, number and pickup number.
// A batch costs the same number of statements as one order.
func (s *Service) Insert(ctx context.Context, tx *db.Tx, batch []*Order) error {
	if len(batch) == 0 {
		return nil
	}
	if err := countNew(ctx, tx, batch); err != nil {
		return err
	}
	// Ids are reserved in one step, as MySQL does not promise consecutive ones to a bulk insert.
	first, err := tx.Reserve(ctx, "order.id", len(batch))
	if err != nil {
		return err
	}
	rows := make([]Order, len(batch))
	var allLines []Line
	for i, o := range batch {
		o.ID = first + int64(i)
		o.Number = serial.Of(o.OrderTime, o.ID)
		for j := range o.Lines {
			o.Lines[j].OrderID, o.Lines[j].Number = o.ID, j+1
		}
		rows[i], allLines = *o, append(allLines, o.Lines...)
	}
	if err := orders.InsertAll(ctx, tx, rows); err != nil {
		return err
	}
	return lines.InsertAll(ctx, tx, allLines)
}

// Get returns an order with its lines.
func (s *Service) Get(ctx context.Context, id int64) (*Order, error) {
	return s.one(ctx, s.db, "id = ?", id)
}

// ByNumber returns an order with its lines.
func (s *Service) ByNumber(ctx context.Context, number string) (*Order, error) {
	return s.one(ctx, s.db, "number = ?", number)
}

// Lock returns an order with its lines and keeps others from changing it until tx ends.
func (s *Service) Lock(ctx context.Context, tx *db.Tx, id int64) (*Order, error) {
	return s.one(ctx, tx, "id = ?"+tx.ForUpdate(), id)
}

// ByID reads some orders without their lines.
func (s *Service) ByID(ctx context.Context, q db.Querier, ids []int64) (map[int64]*Order, error) {
	return orders.Keyed(ctx, q, func(o *Order) int64 { return o.ID }, "id IN (?)", ids)
}

func (s *Service) one(ctx context.Context, q db.Querier, condition string, arg any) (*Order, error) {
	o, err := orders.One(ctx, q, condition, arg)
	if err != nil {
		return nil, err
	}
	o.counted = o.Turnover()
	found := []Order{o}
	return &found[0], addLines(ctx, q, found)
}

// addLines loads the lines of any number of orders in one query.
func addLines(ctx context.Context, q db.Querier, found []Order) error {
	if len(found) == 0 {
		return nil
	}
	ids, byID := make([]int64, len(found)), make(map[int64]*Order, len(found))
	for i := range found {
		ids[i], byID[found[i].ID] = found[i].ID, &found[i]
	}
	all, err := lines.All(ctx, q, "order_id IN (?) ORDER BY order_id, line_number", ids)
	for _, line := range all {
		byID[line.OrderID].Lines = append(byID[line.OrderID].Lines, line)
	}
	for i := range found {
		found[i].summarize()
	}
	return err
}

// orderDiners reads no more of an order than the diners' index holds.
var orderDiners = db.NewTable[struct {
	DinerID int64 `db:"user_id"`
}]("orders", nil)

// CountUnpaid counts each diner's live orders for which no money has been taken.
func (s *Service) CountUnpaid(ctx context.Context, q db.Querier, dinerIDs []int64) (map[int64]int, error) {
	counts := map[int64]int{}
	if len(dinerIDs) == 0 {
		return counts, nil
	}
	rows, err := orderDiners.All(ctx, q, "user_id IN (?) AND pay_status = ? AND status"+db.NoIndex+" <> ?", dinerIDs, NotPaid, Cancelled)
	for _, row := range rows {
		counts[row.DinerID]++
	}
	return counts, err
}

// IsRegular reports whether a diner has paid for and received an order before.
func (s *Service) IsRegular(ctx context.Context, q db.Querier, dinerID int64) (regular bool, err error) {
	err = q.Get(ctx, &regular, "SELECT EXISTS (SELECT 1 FROM orders WHERE user_id = ? AND pay_status = ? AND status = ?)", dinerID, Paid, Completed)
	return regular, err
}
