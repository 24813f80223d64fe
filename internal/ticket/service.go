package ticket

import (
	"cmp"
	"context"
	"log/slog"
	"net/netip"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/jobs"
)

// Reach says where tickets may go. Its zero value is a real shop's.
type Reach struct {
	// Pretend counts every ticket as printed, and contacts nobody.
	Pretend bool
	// MayDial replaces OnShopNetwork.
	MayDial func(netip.AddrPort) bool
	// FeieURL replaces Feie's own.
	FeieURL string
}

// Service manages printers and their queues.
type Service struct {
	db       *db.DB
	jobs     *jobs.Queue
	log      *slog.Logger
	reach    Reach
	version  *db.Counter
	printers *db.Memo[[]Printer]
}

// New returns the service. Run prints.
func New(ctx context.Context, d *db.DB, reach Reach, log *slog.Logger) (*Service, error) {
	reach.FeieURL = cmp.Or(reach.FeieURL, feieURL)
	if reach.MayDial == nil {
		reach.MayDial = OnShopNetwork
	}
	s := &Service{db: d, jobs: jobs.NewUnbounded(d, log), log: log, reach: reach, version: d.Counter("printers")}
	s.printers = db.NewMemo(s.version, func(ctx context.Context, q db.Querier) ([]Printer, error) {
		return printers.All(ctx, q, "TRUE ORDER BY id")
	})
	s.jobs.Handle(PrintJob, s.print)
	_, err := s.printers.Get(ctx, d)
	return s, err
}

// Run prints until ctx ends.
func (s *Service) Run(ctx context.Context) { s.jobs.Run(ctx) }

// State is a printer and how it is doing.
type State struct {
	Printer
	Waiting int        `json:"waiting" doc:"Tickets not yet printed"`
	Failure *errs.Text `json:"failure" doc:"Why the oldest of them has not printed"`
}

// List returns every printer. Only an owner is told how they are reached.
func (s *Service) List(ctx context.Context) ([]State, error) {
	all, err := s.printers.Get(ctx, s.db)
	if len(all) == 0 {
		return nil, err
	}
	var queues []struct {
		PrinterID int64  `db:"printer_id"`
		Waiting   int    `db:"waiting"`
		FailureZH string `db:"zh"`
		FailureEN string `db:"en"`
	}
	// Only the oldest ticket has been tried, so only it has a failure.
	err = s.db.Select(ctx, &queues, "SELECT printer_id, COUNT(*) AS waiting, MAX(failure_zh) AS zh, MAX(failure_en) AS en FROM print_jobs GROUP BY printer_id")
	states := make([]State, len(all))
	for i, p := range all {
		if p.Key = ""; !actor.From(ctx).Role.AtLeast(actor.Owner) {
			p.Address, p.User, p.Serial = "", "", ""
		}
		states[i].Printer = p
		for _, queue := range queues {
			if queue.PrinterID != p.ID {
				continue
			}
			if states[i].Waiting = queue.Waiting; queue.FailureZH != "" {
				states[i].Failure = &errs.Text{ZH: queue.FailureZH, EN: queue.FailureEN}
			}
		}
	}
	return states, err
}
