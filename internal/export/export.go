// Package export streams orders as a workbook. It may read any table, and writes only to the audit trail.
package export

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"time"

	"kaifan/internal/order"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/trail"
	"kaifan/internal/platform/workbook"
)

const (
	// MaxOrders keeps a file within the 1,048,576 rows of a sheet.
	MaxOrders = 1_000_000
	pageSize  = 1000
)

// ErrTooMany refuses a range that one sheet cannot hold.
var ErrTooMany = errs.New(errs.Invalid, "export.too_many",
	"这段时间有 %d 个订单，一次最多导出 %d 个，请缩短日期范围", "These days hold %d orders, and one file takes %d. Choose fewer days.")

var endsBeforeItBegins = errs.Rule("不能早于开始日期", "must not be before begin")

// Range is a run of business days, both ends included.
type Range struct {
	Begin clock.Day `query:"begin" doc:"The first day with an order, if absent"`
	End   clock.Day `query:"end" doc:"The last day with an order, if absent"`
}

// Service exports orders.
type Service struct {
	db       *db.DB
	calendar func() clock.Calendar
}

// New returns the service.
func New(d *db.DB, calendar func() clock.Calendar) *Service { return &Service{d, calendar} }

// Job is an export that is ready to be written.
type Job struct {
	// Orders and Bytes are what to expect. Orders may still arrive, and the size is reckoned from a sample.
	Orders, Bytes int

	db       *db.DB
	days     []clock.Day
	zone     *time.Location
	language errs.Language
}

// Prepare checks a range, records who asked for it, and sizes its file.
func (s *Service) Prepare(ctx context.Context, r Range, language errs.Language) (*Job, error) {
	if r.End = cmp.Or(r.End, "9999-12-31"); r.End < r.Begin {
		return nil, check.Field("end", endsBeforeItBegins)
	}
	var days []struct {
		Day    clock.Day `db:"business_day"`
		Placed int       `db:"placed"`
	}
	err := s.db.Select(ctx, &days, "SELECT business_day, placed FROM order_days WHERE business_day BETWEEN ? AND ? ORDER BY business_day", r.Begin, r.End)
	if err != nil {
		return nil, err
	}
	job := &Job{db: s.db, zone: s.calendar().Zone, language: language}
	for _, day := range days {
		job.days, job.Orders = append(job.days, day.Day), job.Orders+day.Placed
	}
	if job.Orders > MaxOrders {
		return nil, ErrTooMany.With(job.Orders, MaxOrders)
	}
	if err := s.record(ctx, job); err != nil {
		return nil, err
	}
	var sample byteCount
	sampled, err := job.write(ctx, &sample, pageSize)
	job.Bytes = int(float64(sample) * max(1, float64(job.Orders)/float64(max(1, sampled))))
	return job, err
}

// record notes an export that holds any order, as it has diners' names, phones and addresses.
func (s *Service) record(ctx context.Context, job *Job) error {
	if job.Orders == 0 {
		return nil
	}
	days := string(job.days[0] + " – " + job.days[len(job.days)-1])
	return s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return trail.Record(ctx, tx, "order.export", days, strconv.Itoa(job.Orders))
	})
}

// Name is what the file and its sheet are called.
func (j *Job) Name() string { return sheetName.In(j.language) }

type byteCount int

func (c *byteCount) Write(p []byte) (int, error) {
	*c += byteCount(len(p))
	return len(p), nil
}

// Write sends the workbook, by day and then by pickup number. Each page is read whole before any of
// it is sent, so a slow reader holds no connection or transaction. After an error the file is unfinished.
func (j *Job) Write(ctx context.Context, w io.Writer) error {
	_, err := j.write(ctx, w, 0)
	return err
}

// write stops after the page that makes enough orders, unless enough is 0.
func (j *Job) write(ctx context.Context, w io.Writer, enough int) (written int, err error) {
	table, err := workbook.NewTable(w, workbook.Sheet{Name: j.Name(), Columns: j.header()})
	if err != nil {
		return 0, err
	}
	for _, day := range j.days {
		var ids []int64
		if err := j.db.Select(ctx, &ids, "SELECT id FROM orders WHERE business_day = ? ORDER BY id", day); err != nil {
			return written, err
		}
		for page := range slices.Chunk(ids, pageSize) {
			if err := j.writePage(ctx, table, day, page[0], page[len(page)-1]); err != nil {
				return written, err
			}
			if written += len(page); enough > 0 && written >= enough {
				return written, table.Close()
			}
		}
	}
	return written, table.Close()
}

// writePage adds a day's orders with ids from first to last. SUBSTR keeps the planner on the ids.
func (j *Job) writePage(ctx context.Context, table *workbook.Table, day clock.Day, first, last int64) error {
	const within = " WHERE o.id BETWEEN ? AND ? AND SUBSTR(o.business_day, 1) = ? ORDER BY o.id"
	var orders []order.Order
	if err := j.db.Select(ctx, &orders, "SELECT "+orderColumns+" FROM orders o"+within, first, last, day); err != nil {
		return err
	}
	var lines []order.Line
	err := j.db.Select(ctx, &lines, "SELECT l.order_id, l.name, l.choice, l.quantity FROM orders o CROSS JOIN order_lines l ON l.order_id = o.id"+
		within+", l.line_number", first, last, day)
	if err != nil {
		return err
	}
	items := make(map[int64]string, len(orders))
	for _, line := range lines {
		items[line.OrderID] = addItem(items[line.OrderID], line)
	}
	cells := make([]workbook.Cell, len(columns))
	for i := range orders {
		orders[i].Summary = items[orders[i].ID]
		for c, column := range columns {
			cells[c] = column.cell(j, &orders[i])
		}
		if err := table.Add(cells); err != nil {
			return err
		}
	}
	return nil
}

// addItem extends a list such as "奶茶 (大杯) ×2; 蛋挞 ×1".
func addItem(list string, line order.Line) string {
	if list != "" {
		list += "; "
	}
	if line.Choice != nil {
		line.Name += " (" + *line.Choice + ")"
	}
	return list + line.Name + " ×" + strconv.Itoa(line.Quantity)
}
