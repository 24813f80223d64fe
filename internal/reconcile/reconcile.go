// Package reconcile compares the payment provider's daily bills with our books. It may read the
// books' tables, and writes only its own.
package reconcile

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"time"

	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/page"
)

// retryAfter is how long a bill that is not final waits to be fetched again.
const retryAfter = 30 * time.Minute

// Refusals about bills.
var (
	ErrNoBills         = errs.New(errs.Conflict, "bill.online_off", "未开通微信支付，没有账单", "WeChat Pay is not set up, so there are no bills.")
	ErrNoSuchDay       = errs.New(errs.Invalid, "bill.no_such_day", "只能获取 %s 至 %s 的账单", "There are bills only from %s to %s.").At("day")
	ErrNothingToSettle = errs.New(errs.Conflict, "bill.nothing_to_settle", "这一天的账单没有差异", "That day's bill has no differences.")
)

// Bill is what the provider says of one of its days, and where our books say otherwise.
type Bill struct {
	// ID counts the days since 1970.
	ID          int64         `db:"id" json:"-"`
	Day         clock.Day     `db:"bill_day" json:"day" doc:"From midnight in Beijing, whatever the shop's business day"`
	Begin       clock.Instant `db:"begin_time" json:"-"`
	End         clock.Instant `db:"end_time" json:"-"`
	Payments    int           `db:"payments" json:"payments"`
	Gross       money.Fen     `db:"gross" json:"gross"`
	Refunds     money.Fen     `db:"refunds" json:"refunds"`
	Fees        money.Fen     `db:"fees" json:"fees" doc:"Less those returned with refunds"`
	Net         money.Fen     `db:"net" json:"net"`
	Differences Differences   `db:"differences" json:"differences"`
	Settlement  string        `db:"settlement" json:"settlement" doc:"How the owner has dealt with the differences. Empty until then"`
	Failure     string        `db:"failure" json:"failure" doc:"Why the bill could not be fetched. It is tried again"`
	// Final bills are fetched again only on request.
	Final     bool          `db:"final" json:"-"`
	CheckTime clock.Instant `db:"check_time" json:"checkTime" nullable:"false"`
}

func idOf(day clock.Day) int64 { return int64(day.Since("1970-01-01")) }

// Differences are all those of one day.
type Differences []Difference

// Value stores the differences as JSON.
func (d Differences) Value() (driver.Value, error) { return db.ToJSON(d) }

// Scan reads what Value stored.
func (d *Differences) Scan(stored any) error { return db.FromJSON(stored, d) }

// line is what is kept of a bill's line, for later days and for the audit.
type line struct {
	Day      clock.Day `db:"bill_day"`
	IsRefund bool      `db:"is_refund"`
	Number   string    `db:"number"`
	Amount   money.Fen `db:"amount"`
}

var (
	bills = db.NewTable[Bill]("bills", ErrNothingToSettle)
	lines = db.NewTable[line]("bill_lines", nil)
)

// Service fetches and checks bills.
type Service struct {
	db       *db.DB
	payments *payment.Service
	biller   payment.Biller
	receive  func(context.Context, payment.Receipt) error
}

// New returns the service. A payment that only the bill knows to be paid is handed to receive.
func New(d *db.DB, payments *payment.Service, receive func(context.Context, payment.Receipt) error) *Service {
	biller, _ := payments.Provider().(payment.Biller)
	return &Service{d, payments, biller, receive}
}

// Page lists bills, newest first.
func (s *Service) Page(ctx context.Context, request page.Request) (page.Of[Bill], error) {
	return bills.Page(ctx, s.db, db.Filter{}, "id DESC", request)
}

// CatchUp checks, oldest first, each day since the first online payment that has no final bill.
// It stops at a failure, which then waits while later rounds go on to the other days.
func (s *Service) CatchUp(ctx context.Context) error {
	if s.biller == nil {
		return nil
	}
	calendar, oldest, latest := s.biller.BillDays()
	var first []clock.Instant
	err := s.db.Select(ctx, &first, "SELECT create_time FROM payments WHERE method = ? ORDER BY id LIMIT 1", s.biller.Method())
	if err != nil || len(first) == 0 {
		return err
	}
	var checked []clock.Day
	err = s.db.Select(ctx, &checked, "SELECT bill_day FROM bills WHERE bill_day >= ? AND (final OR check_time > ?)", oldest, s.db.Now().Add(-retryAfter))
	for day := max(oldest, calendar.Day(first[0])); day <= latest && err == nil; day = day.Add(1) {
		if !slices.Contains(checked, day) {
			_, err = s.Check(ctx, day)
		}
	}
	return err
}

// Check fetches a day's bill, compares it with the books and stores the result in place of any earlier one.
func (s *Service) Check(ctx context.Context, day clock.Day) (Bill, error) {
	if s.biller == nil {
		return Bill{}, ErrNoBills
	}
	calendar, oldest, latest := s.biller.BillDays()
	if day < oldest || day > latest {
		return Bill{}, ErrNoSuchDay.With(oldest, latest)
	}
	bill := Bill{ID: idOf(day), Day: day, Begin: calendar.Start(day), End: calendar.Start(day.Add(1)), CheckTime: s.db.Now()}
	billed, err := s.biller.Bill(ctx, day)
	if err != nil {
		return Bill{}, payment.ErrProviderFailure.Wrap(errors.Join(err, s.noteFailure(ctx, bill, err)))
	}
	var kept []line
	for _, l := range billed {
		difference, err := s.compare(ctx, l)
		if err != nil {
			return Bill{}, err
		}
		bill.add(l, difference)
		kept = append(kept, line{day, l.IsRefund, l.Number, l.Amount})
	}
	var stored Bill
	err = s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) (err error) {
		stored, err = s.store(ctx, tx, bill, kept)
		return err
	})
	return stored, err
}

func (b *Bill) add(l payment.BillLine, difference Difference) {
	if l.IsRefund {
		b.Refunds += l.Amount
	} else {
		b.Payments++
		b.Gross += l.Amount
	}
	b.Fees += l.Fee
	b.Net = b.Gross - b.Refunds - b.Fees
	if difference.Kind != "" {
		b.Differences = append(b.Differences, difference)
	}
}

// store replaces a day's lines under the lock of its row, and adds what the bill lacks to its differences.
func (s *Service) store(ctx context.Context, tx *db.Tx, bill Bill, kept []line) (Bill, error) {
	if err := bills.Ensure(ctx, tx, []Bill{bill}, "id"); err != nil {
		return bill, err
	}
	earlier, err := bills.Get(ctx, tx, bill.ID)
	if err != nil {
		return bill, err
	}
	// A payment is recovered only once, and stays on record.
	recovered := slices.DeleteFunc(slices.Clone(earlier.Differences), func(d Difference) bool {
		return d.Kind != RecoveredPayment || slices.Contains(bill.Differences, d)
	})
	if _, err := tx.Exec(ctx, "DELETE FROM bill_lines WHERE bill_day = ?", bill.Day); err != nil {
		return bill, err
	}
	if err := lines.InsertAll(ctx, tx, kept); err != nil {
		return bill, err
	}
	unbilled, err := s.unbilled(ctx, tx, bill)
	if err != nil {
		return bill, err
	}
	bill.Differences = slices.Concat(bill.Differences, recovered, unbilled)
	if !slices.ContainsFunc(bill.Differences, func(d Difference) bool { return !slices.Contains(earlier.Differences, d) }) {
		bill.Settlement = earlier.Settlement
	}
	// An empty bill for a day on which we took money may only be late.
	bill.Final = len(kept) > 0 || len(unbilled) == 0
	return bill, bills.Upsert(ctx, tx, []Bill{bill}, "id")
}

// noteFailure shows why a day has no bill yet. A bill fetched earlier is kept.
func (s *Service) noteFailure(ctx context.Context, bill Bill, cause error) error {
	bill.Failure = fmt.Sprintf("%.250v", cause)
	return s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := bills.Ensure(ctx, tx, []Bill{bill}, "id"); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, "UPDATE bills SET failure = CASE failure WHEN '' THEN '' ELSE ? END, check_time = ? WHERE id = ? AND NOT final",
			bill.Failure, bill.CheckTime, bill.ID)
		return err
	})
}
