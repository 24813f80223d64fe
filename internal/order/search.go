package order

import (
	"context"
	"math"
	"strconv"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/page"
	"kaifan/internal/platform/serial"
	"kaifan/internal/platform/text"
)

const (
	newestFirst = "order_time DESC, id DESC"
	// lastPlacedFirst sorts what a filter has found, where "id DESC" would walk every order in turn.
	lastPlacedFirst = "id" + db.NoIndex + " DESC"
)

var endsBeforeItBegins = errs.Rule("不能早于开始时间", "must not be before beginTime")

// Query filters the merchant's search.
type Query struct {
	page.Request
	Number    text.Code     `query:"number" validate:"max=64" doc:"Any part of it. Four digits are its end, if any ends so"`
	Phone     text.Phone    `query:"phone" validate:"max=32" doc:"Any part of it. Four digits are its end, if any ends so"`
	Status    Status        `query:"status" validate:"omitempty,enum"`
	Mode      Mode          `query:"mode" validate:"omitempty,enum"`
	Channel   Channel       `query:"channel" validate:"omitempty,enum"`
	DinerID   int64         `query:"userId"`
	BeginTime clock.Instant `query:"beginTime" doc:"Inclusive"`
	EndTime   clock.Instant `query:"endTime" doc:"Inclusive"`
}

// Search lists orders with their lines, newest first.
func (s *Service) Search(ctx context.Context, q Query) (page.Of[Order], error) {
	if q.EndTime != 0 && q.EndTime < q.BeginTime {
		return page.Of[Order]{}, check.Field("endTime", endsBeforeItBegins)
	}
	var filter db.Filter
	if q == (Query{Request: q.Request, Status: q.Status}) && q.Offset() <= db.ShallowOffset {
		filter.When(q.Status != 0, "status = ?", q.Status)
		return s.withLines(ctx)(s.firstPages(ctx, filter, q))
	}
	byNumber, err := s.byNumber(ctx, &filter, string(q.Number))
	if err != nil {
		return page.Of[Order]{}, err
	}
	byPhone, err := orders.ByPhone(ctx, s.db, &filter, q.Phone)
	if err != nil {
		return page.Of[Order]{}, err
	}
	filter.When(q.DinerID != 0, "user_id = ?", q.DinerID)
	bySpans := filter.Len() == 0

	status, orderTime := "status", "order_time"
	if byNumber || byPhone || q.DinerID != 0 {
		status, orderTime = status+db.NoIndex, orderTime+db.NoIndex
	}
	filter.When(q.Status != 0, status+" = ?", q.Status)
	filter.When(q.Mode != "", "mode = ?", q.Mode)
	filter.When(q.Channel != "", "channel = ?", q.Channel)
	until := clock.Instant(math.MaxInt64)
	if q.EndTime != 0 {
		until = q.EndTime.Add(time.Second)
	}
	if bySpans {
		return s.withLines(ctx)(s.pageBySpans(ctx, filter, q.BeginTime, until, q.Request))
	}
	filter.When(q.BeginTime != 0, orderTime+" >= ?", q.BeginTime)
	filter.When(q.EndTime != 0, orderTime+" < ?", until)
	return s.withLines(ctx)(orders.Page(ctx, s.db, filter, lastPlacedFirst, q.Request))
}

// firstPages serves the console's tabs, which need only the totals and the top of an index.
func (s *Service) firstPages(ctx context.Context, byStatus db.Filter, q Query) (found page.Of[Order], err error) {
	totals, err := s.Totals()
	if found.Total = *totals.of(q.Status); err == nil {
		found.Records, err = orders.Slice(ctx, s.db, byStatus, newestFirst, q.Offset(), q.Limit(), found.Total)
	}
	return found, err
}

// byNumber adds part of an order number to filter, and reports whether an index serves it.
func (s *Service) byNumber(ctx context.Context, filter *db.Filter, part string) (indexed bool, err error) {
	if len(part) == serial.Length {
		filter.When(true, "number = ?", part)
		return true, nil
	}
	tail, notDigits := strconv.ParseUint(part, 10, 16)
	if isTail := len(part) == text.TailLength && notDigits == nil; !isTail {
		filter.Contains("number", part)
		return false, nil
	}
	var last int64
	if err := s.db.Get(ctx, &last, "SELECT COALESCE(MAX(id), 0) FROM orders"); err != nil {
		return false, err
	}
	return orders.Prefer(ctx, s.db, filter, "number", part, "id IN (?)", serial.IDsEndingIn(int64(tail), last))
}

// HistoryQuery filters a diner's own orders.
type HistoryQuery struct {
	page.Request
	Status    Status     `query:"status" validate:"omitempty,enum"`
	PayStatus *PayStatus `query:"payStatus" validate:"omitnil,enum"`
}

// History lists the context's diner's orders with their lines, newest first.
func (s *Service) History(ctx context.Context, q HistoryQuery) (page.Of[Order], error) {
	var filter db.Filter
	filter.When(true, "user_id = ?", actor.From(ctx).ID)
	filter.When(q.Status != 0, "status"+db.NoIndex+" = ?", q.Status)
	filter.When(q.PayStatus != nil, "pay_status = ?", q.PayStatus)
	return s.withLines(ctx)(orders.Page(ctx, s.db, filter, lastPlacedFirst, q.Request))
}

func (s *Service) withLines(ctx context.Context) func(page.Of[Order], error) (page.Of[Order], error) {
	return func(found page.Of[Order], err error) (page.Of[Order], error) {
		if err != nil {
			return found, err
		}
		return found, addLines(ctx, s.db, found.Records)
	}
}
