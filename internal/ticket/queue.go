package ticket

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/jobs"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/trail"
)

// PrintJob prints one waiting ticket. Only a printer's oldest has a job, and printing it gives the
// next one its job, so a printer gets its tickets in order and one at a time from any number of nodes.
const PrintJob = "ticket.print"

const (
	sendTime = 20 * time.Second
	// A cook is waiting, so retries do not back off.
	retryEvery = 5 * time.Second
)

// waiting is a ticket in a printer's queue. A queue changes only under its printer's lock.
type waiting struct {
	ID        int64  `db:"id"`
	PrinterID int64  `db:"printer_id"`
	Ticket    Ticket `db:"ticket"`
	// Sent means that an attempt got far enough to have printed.
	Sent      bool   `db:"sent"`
	FailureZH string `db:"failure_zh"`
	FailureEN string `db:"failure_en"`
}

var (
	errGone = errors.New("no such ticket is waiting")
	queued  = db.NewTable[waiting]("print_jobs", errGone)
)

// sender delivers lines to a printer. It calls mayPrint(true) once the printer is ready, before any
// text leaves, and mayPrint(false) if it then learns that nothing was taken.
type sender func(ctx context.Context, p Printer, lines []Line, mayPrint func(bool) error) error

// failure declares a reason for which a printer did not print.
func failure(code, zh, en string) *errs.Error {
	return errs.New(errs.Unavailable, "printer."+code, zh, en)
}

// Queue adds a ticket for each printer that is on, and returns how many those are. With none it
// costs no query and does not call write. It locks the printers, which come last in the lock order.
func (s *Service) Queue(ctx context.Context, tx *db.Tx, write func() (Ticket, error)) (int, error) {
	known, err := s.printers.Get(ctx, tx)
	if !slices.ContainsFunc(known, func(p Printer) bool { return p.Status == toggle.On }) {
		return 0, err
	}
	t, err := write()
	if err != nil {
		return 0, err
	}
	on, err := printers.All(ctx, tx, "status = ? ORDER BY id"+tx.ForUpdate(), toggle.On)
	if err != nil {
		return 0, err
	}
	for _, p := range on {
		if err := s.enqueue(ctx, tx, p.ID, t); err != nil {
			return 0, err
		}
	}
	return len(on), nil
}

// Test queues a test page, even for a printer that is off.
func (s *Service) Test(ctx context.Context, id int64) error {
	return s.withPrinter(ctx, id, func(ctx context.Context, tx *db.Tx, p Printer) error {
		return s.enqueue(ctx, tx, p.ID, Sample(p.Name))
	})
}

// Discard drops a printer's waiting tickets.
func (s *Service) Discard(ctx context.Context, id int64) error {
	return s.withPrinter(ctx, id, func(ctx context.Context, tx *db.Tx, p Printer) error {
		dropped, err := tx.Exec(ctx, "DELETE FROM print_jobs WHERE printer_id = ?", id)
		if dropped == 0 || err != nil {
			return err
		}
		return trail.Record(ctx, tx, "printer.discard", p.Name, strconv.FormatInt(dropped, 10))
	})
}

func (s *Service) withPrinter(ctx context.Context, id int64, work func(context.Context, *db.Tx, Printer) error) error {
	return s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		p, err := printers.Lock(ctx, tx, id)
		if err != nil {
			return err
		}
		return work(ctx, tx, p)
	})
}

func (s *Service) enqueue(ctx context.Context, tx *db.Tx, printerID int64, t Ticket) error {
	added := waiting{PrinterID: printerID, Ticket: t}
	if err := queued.Insert(ctx, tx, &added); err != nil {
		return err
	}
	if first, err := oldest(ctx, tx, printerID); first != added.ID || err != nil {
		return err
	}
	return s.jobs.Add(ctx, tx, PrintJob, added.ID, 0)
}

// oldest returns the id at the head of a printer's queue, or 0.
func oldest(ctx context.Context, tx *db.Tx, printerID int64) (id int64, err error) {
	err = tx.Get(ctx, &id, "SELECT COALESCE(MIN(id), 0) FROM print_jobs WHERE printer_id = ?", printerID)
	return id, err
}

// print is the handler of PrintJob.
func (s *Service) print(ctx context.Context, id int64) error {
	err := s.attempt(ctx, id)
	if errors.Is(err, errGone) || errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func (s *Service) attempt(ctx context.Context, id int64) error {
	w, err := queued.Get(ctx, s.db, id)
	if err != nil {
		return err
	}
	p, err := printers.Get(ctx, s.db, w.PrinterID)
	if err != nil {
		return err
	}
	if err := s.send(ctx, p, w); err != nil {
		return s.retry(ctx, p, w, err)
	}
	// The ticket is out, so a node that is stopping must still note it.
	return s.withPrinter(context.WithoutCancel(ctx), p.ID, func(ctx context.Context, tx *db.Tx, _ Printer) error {
		if _, err := queued.Delete(ctx, tx, id); err != nil {
			return err
		}
		next, err := oldest(ctx, tx, p.ID)
		if next == 0 || err != nil {
			return err
		}
		return s.jobs.Add(ctx, tx, PrintJob, next, 0)
	})
}

func (s *Service) send(ctx context.Context, p Printer, w waiting) error {
	if s.reach.Pretend {
		return nil
	}
	if w.Sent {
		w.Ticket.Marks = append(w.Ticket.Marks, resent)
	}
	ctx, cancel := context.WithTimeout(ctx, sendTime)
	defer cancel()
	send := map[Kind]sender{ESCPOS: s.sendESCPOS, Feie: s.sendFeie}[p.Kind]
	return send(ctx, p, w.Ticket.Layout(p.Columns), func(may bool) error {
		_, err := s.db.Exec(ctx, "UPDATE print_jobs SET sent = ? WHERE id = ?", may || w.Sent, w.ID)
		return err
	})
}

// retry keeps the reason for the console, and logs it when it is new.
func (s *Service) retry(ctx context.Context, p Printer, w waiting, cause error) error {
	if reason := errs.Of(cause).Text; reason.ZH != w.FailureZH && ctx.Err() == nil {
		s.log.Warn("a printer is not printing", "printer", p.Name, "error", cause)
		if _, err := s.db.Exec(ctx, "UPDATE print_jobs SET failure_zh = ?, failure_en = ? WHERE id = ?", reason.ZH, reason.EN, w.ID); err != nil {
			return err
		}
	}
	return jobs.Later(retryEvery)
}
