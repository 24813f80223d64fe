package ticket

import (
	"context"
	"fmt"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/platform/trail"
)

const maxPrinters = 10

// Refusals about printers.
var (
	ErrNotFound  = errs.New(errs.NotFound, "printer.not_found", "打印机不存在", "There is no such printer.")
	ErrTooMany   = errs.New(errs.Conflict, "printer.too_many", "最多添加 %d 台打印机", "A shop has at most %d printers.").With(maxPrinters)
	ErrNoPrinter = errs.New(errs.Conflict, "printer.none", "没有启用的打印机", "No printer is switched on.")
)

// Kind is how a printer is reached.
type Kind string

// The kinds of printer.
const (
	ESCPOS Kind = "escpos"
	Feie   Kind = "feie"
)

// Enum lists the kinds.
func (Kind) Enum() []any { return []any{ESCPOS, Feie} }

// Printer is where tickets go.
type Printer struct {
	ID      int64         `db:"id" json:"id"`
	Name    string        `db:"name" json:"name"`
	Kind    Kind          `db:"kind" json:"kind"`
	Columns Columns       `db:"line_columns" json:"columns" doc:"32 for 58 mm paper; 48 or 42 for 80 mm"`
	Status  toggle.Status `db:"status" json:"status" doc:"1 takes orders' tickets"`
	Address string        `db:"address" json:"address" doc:"For owners only"`
	User    string        `db:"feie_user" json:"user" doc:"For owners only"`
	Key     string        `db:"feie_key" json:"-"`
	Serial  string        `db:"serial_number" json:"serial" doc:"For owners only"`
}

// Input is what an owner may write. On update an absent field is left unchanged.
type Input struct {
	ID      int64          `json:"id" doc:"Needed to update"`
	Kind    Kind           `json:"kind" validate:"omitempty,enum" doc:"Needed to create; never changes" example:"escpos"`
	Name    *string        `json:"name" validate:"omitnil,min=1,max=16" doc:"Needed to create" example:"后厨"`
	Columns *Columns       `json:"columns" validate:"omitnil,enum" doc:"32, the default, for 58 mm paper; 48 or 42 for 80 mm"`
	Status  *toggle.Status `json:"status" validate:"omitnil,enum" doc:"A new printer is on unless this is 0"`
	Address *string        `json:"address" validate:"omitnil,max=90" doc:"For escpos: a host on the shop's network, and a port from 9100 to 9109 if not 9100" example:"192.168.1.50"`
	User    *string        `json:"user" validate:"omitnil,max=64" doc:"For feie: the developer account"`
	Key     *string        `json:"key" validate:"omitnil,max=64" doc:"For feie: the account's UKEY. It is never sent back"`
	Serial  *string        `json:"serial" validate:"omitnil,max=32" doc:"For feie: the SN on the printer's label"`
}

var printers = db.NewTable[Printer]("printers", ErrNotFound)

// Create adds a printer and returns its id.
func (s *Service) Create(ctx context.Context, in Input) (id int64, err error) {
	if err := check.Present(in, "kind", "name"); err != nil {
		return 0, err
	}
	err = s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		count, err := printers.Count(ctx, tx, db.Filter{})
		if err != nil {
			return err
		}
		if count >= maxPrinters {
			return ErrTooMany
		}
		p := Printer{Kind: in.Kind, Columns: Paper58, Status: toggle.On}
		if err := s.apply(&p, in); err != nil {
			return err
		}
		if err := printers.Insert(ctx, tx, &p); err != nil {
			return db.NameTaken(err, "name", p.Name)
		}
		id = p.ID
		return trail.Record(ctx, tx, "printer.create", p.Name, p.describe())
	})
	return id, err
}

// Update changes a printer. Its waiting tickets follow it to its new address and paper.
func (s *Service) Update(ctx context.Context, in Input) error {
	if err := check.Present(in, "id"); err != nil {
		return err
	}
	return s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		p, err := printers.Lock(ctx, tx, in.ID)
		if err != nil {
			return err
		}
		if err := s.apply(&p, in); err != nil {
			return err
		}
		if err := printers.Save(ctx, tx, &p); err != nil {
			return db.NameTaken(err, "name", p.Name)
		}
		return trail.Record(ctx, tx, "printer.update", p.Name, p.describe())
	})
}

// Delete removes a printer with its waiting tickets.
func (s *Service) Delete(ctx context.Context, id int64) error {
	return s.change(ctx, func(ctx context.Context, tx *db.Tx) error {
		p, err := printers.Delete(ctx, tx, id)
		if err != nil {
			return err
		}
		return trail.Record(ctx, tx, "printer.delete", p.Name, "")
	})
}

// change commits work as a new version and reads it back, so that no order pays for the reading.
func (s *Service) change(ctx context.Context, work func(context.Context, *db.Tx) error) error {
	if err := s.db.InVersion(ctx, s.version, work); err != nil {
		return err
	}
	_, err := s.printers.Get(ctx, s.db)
	return err
}

func (s *Service) apply(p *Printer, in Input) (err error) {
	patch.Apply(p, in)
	if p.Kind == ESCPOS {
		p.User, p.Key, p.Serial = "", "", ""
		p.Address, err = parseAddress(p.Address, s.reach.MayDial)
		return err
	}
	p.Address, p.User, p.Key, p.Serial = "", text.Narrow(p.User), text.Narrow(p.Key), text.Narrow(p.Serial)
	for _, field := range [][2]string{{"user", p.User}, {"key", p.Key}, {"serial", p.Serial}} {
		if field[1] == "" {
			return check.Field(field[0], check.Required)
		}
	}
	return nil
}

func (p *Printer) describe() string {
	return fmt.Sprintf("%s %s%s, columns: %d, status: %d", p.Kind, p.Address, p.Serial, p.Columns, p.Status)
}
