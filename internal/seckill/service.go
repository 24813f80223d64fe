package seckill

import (
	"context"
	"fmt"
	"time"

	"kaifan/internal/menu"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/trail"
	"kaifan/internal/platform/wake"
	"kaifan/internal/stock"
)

// lastEntries is how long after its end a sale keeps its unsold portions, for entries still queued.
const lastEntries = 30 * time.Second

var (
	endsTooEarly = errs.Rule("应晚于开始时间和当前时间", "must be after beginTime and in the future")
	tooMuchStock = errs.Rule("合计不能超过 %d", "must not exceed %d in all").With(maxStock)
	needsOnline  = errs.Rule("需要先开通在线支付", "needs online payment to be set up")
)

// Shop is what a sale needs to know of the shop that holds it.
type Shop interface {
	Calendar() clock.Calendar
	// ClosedThroughout reports whether the opening hours leave no moment from begin to end.
	ClosedThroughout(begin, end clock.Instant) bool
	// TablesOnly reports whether neither delivery nor pickup is offered.
	TablesOnly() bool
}

// Service keeps sales and their wins in SQL.
type Service struct {
	db          *db.DB
	version     *db.Counter
	menu        *menu.Service
	shop        Shop
	takesOnline bool
	// changed is signalled when this node has changed how many units are free.
	changed wake.Call
}

// New returns the service. Where the shop takes online payment, wins are prepaid by default.
func New(d *db.DB, m *menu.Service, shop Shop, takesOnline bool) *Service {
	return &Service{db: d, version: d.Counter("sales"), menu: m, shop: shop, takesOnline: takesOnline, changed: wake.New()}
}

// Input is what a merchant may write. On update an absent field is left unchanged.
type Input struct {
	ID int64 `json:"id" doc:"Needed to update"`
	// Giving either id replaces both.
	menu.Ref
	Price     *money.Fen     `json:"price" validate:"omitnil,min=0,max=99999999" doc:"Needed to create" example:"9.9"`
	Stock     *int           `json:"stock" validate:"omitnil,min=1,max=10000000" doc:"Needed to create" example:"100"`
	BeginTime *clock.Instant `json:"beginTime" doc:"Needed to create"`
	EndTime   *clock.Instant `json:"endTime" doc:"Needed to create" example:"2099-01-01 13:00:00"`
	Captcha   *bool          `json:"captcha" doc:"true if absent"`
	Prepaid   *bool          `json:"prepaid" doc:"If absent, true where the shop takes online payment"`
}

// change runs an edit of a sale's terms on a fresh view of the menu.
func (s *Service) change(ctx context.Context, work func(context.Context, *db.Tx, *menu.Catalog) error) error {
	if err := s.db.Sync(ctx, s.db); err != nil {
		return err
	}
	catalog, err := s.menu.Catalog(ctx, s.db)
	if err != nil {
		return err
	}
	return s.db.InVersion(ctx, s.version, func(ctx context.Context, tx *db.Tx) error {
		tx.AfterCommit(s.changed.Send)
		return work(ctx, tx, catalog)
	})
}

// Create announces a sale, setting its portions aside, and returns its id.
func (s *Service) Create(ctx context.Context, in Input) (id int64, err error) {
	if err := check.Present(in, "price", "stock", "beginTime", "endTime"); err != nil {
		return 0, err
	}
	err = s.change(ctx, func(ctx context.Context, tx *db.Tx, catalog *menu.Catalog) error {
		sale := Sale{Captcha: true, Prepaid: s.takesOnline}
		err := s.write(ctx, tx, catalog, &sale, in, sales.Insert, "seckill.create")
		id = sale.ID
		return err
	})
	return id, err
}

// Update changes a sale that has not started.
func (s *Service) Update(ctx context.Context, in Input) error {
	if err := check.Present(in, "id"); err != nil {
		return err
	}
	return s.change(ctx, func(ctx context.Context, tx *db.Tx, catalog *menu.Catalog) error {
		sale, err := sales.Lock(ctx, tx, in.ID)
		if err != nil {
			return err
		}
		if sale.phaseAt(tx.Now()) != Upcoming || sale.Sold > 0 {
			return ErrStarted
		}
		if err := stock.Return(ctx, tx, sale.holder()); err != nil {
			return err
		}
		return s.write(ctx, tx, catalog, &sale, in, sales.Save, "seckill.update")
	})
}

func (s *Service) write(ctx context.Context, tx *db.Tx, catalog *menu.Catalog, sale *Sale, in Input,
	store func(context.Context, *db.Tx, *Sale) error, action string,
) error {
	patch.Apply(sale, in)
	if in.Ref != (menu.Ref{}) {
		sale.Ref = in.Ref
	}
	if err := sale.Check(); err != nil {
		return err
	}
	pick, err := catalog.Pick(sale.Ref, nil, "")
	switch {
	case err != nil:
		return err
	case sale.EndTime <= max(sale.BeginTime, tx.Now()):
		return check.Field("endTime", endsTooEarly)
	case sale.Prepaid && !s.takesOnline:
		return check.Field("prepaid", needsOnline)
	case s.shop.ClosedThroughout(max(sale.BeginTime, tx.Now()), sale.EndTime):
		return ErrShopClosed
	case s.shop.TablesOnly():
		return ErrTablesOnly
	}
	sale.Name, sale.Image, sale.OriginalPrice, sale.Reserved = pick.Name, pick.Image, pick.UnitPrice, sale.Stock
	if err := store(ctx, tx, sale); err != nil {
		return err
	}
	if err := s.setAside(ctx, tx, sale, &pick, sale.Stock); err != nil {
		return err
	}
	return trail.Record(ctx, tx, action, sale.Name, fmt.Sprintf("%s × %d", sale.Price, sale.Stock))
}

func (s *Service) setAside(ctx context.Context, tx *db.Tx, sale *Sale, pick *menu.Pick, units int) error {
	day := s.shop.Calendar().Day(max(sale.BeginTime, tx.Now()))
	return stock.Take(ctx, tx, sale.holder(), pick.Needs(day, units))
}

// Restocking adds units to a sale.
type Restocking struct {
	ID  int64 `path:"id" json:"-"`
	Add int   `json:"add" validate:"required,min=1,max=10000000" example:"20"`
}

// Restock adds units to a sale that has not ended.
func (s *Service) Restock(ctx context.Context, in Restocking) error {
	return s.changeUnended(ctx, in.ID, func(ctx context.Context, tx *db.Tx, catalog *menu.Catalog, sale *Sale) error {
		pick, err := catalog.Pick(sale.Ref, nil, "")
		if err != nil {
			return err
		}
		if sale.Stock, sale.Reserved = sale.Stock+in.Add, sale.Reserved+in.Add; sale.Stock > maxStock {
			return check.Field("add", tooMuchStock)
		}
		if err := s.setAside(ctx, tx, sale, &pick, in.Add); err != nil {
			return err
		}
		return trail.RecordChange(ctx, tx, "seckill.restock", sale.Name, sale.Stock-in.Add, sale.Stock)
	})
}

// Stop ends a sale now and gives its unsold portions back. Orders that were won stand.
func (s *Service) Stop(ctx context.Context, id int64) error {
	return s.changeUnended(ctx, id, func(ctx context.Context, tx *db.Tx, _ *menu.Catalog, sale *Sale) error {
		sale.Stopped, sale.EndTime = true, tx.Now()
		if err := returnUnsold(ctx, tx, sale); err != nil {
			return err
		}
		return trail.Record(ctx, tx, "seckill.stop", sale.Name, "")
	})
}

func (s *Service) changeUnended(ctx context.Context, id int64, edit func(context.Context, *db.Tx, *menu.Catalog, *Sale) error) error {
	return s.change(ctx, func(ctx context.Context, tx *db.Tx, catalog *menu.Catalog) error {
		return sales.Change(ctx, tx, id, func(sale *Sale) error {
			if sale.phaseAt(tx.Now()) == Ended {
				return ErrEnded
			}
			return edit(ctx, tx, catalog, sale)
		})
	})
}

func returnUnsold(ctx context.Context, tx *db.Tx, sale *Sale) error {
	if sale.free() == 0 {
		return nil
	}
	reserved := sale.Reserved
	sale.Reserved = sale.Sold
	return stock.Shrink(ctx, tx, sale.holder(), sale.Sold, reserved)
}

// ReturnUnsold gives the unsold portions of ended sales back to their dishes.
func (s *Service) ReturnUnsold(ctx context.Context) error {
	ended, err := sales.All(ctx, s.db, "end_time <= ? AND reserved > sold LIMIT 100", s.db.Now().Add(-lastEntries))
	for _, sale := range ended {
		err := s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
			return sales.Change(ctx, tx, sale.ID, func(sale *Sale) error { return returnUnsold(ctx, tx, sale) })
		})
		if err != nil {
			return err
		}
	}
	return err
}
