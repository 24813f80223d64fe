// Package address is each diner's address book. Another diner's address is as if it did not exist.
package address

import (
	"context"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/check"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/text"
)

const maxPerDiner = 50

// Refusals about addresses.
var (
	ErrNotFound  = errs.New(errs.NotFound, "address.not_found", "地址不存在", "There is no such address.")
	ErrNoDefault = errs.New(errs.NotFound, "address.no_default", "没有查询到默认地址", "There is no default address.")
	ErrTooMany   = errs.New(errs.Invalid, "address.too_many", "最多保存 %d 个地址", "At most %d addresses can be kept.").With(maxPerDiner)
)

// Address is a place to deliver to.
type Address struct {
	ID           int64      `db:"id" json:"id"`
	DinerID      int64      `db:"user_id" json:"userId"`
	Consignee    string     `db:"consignee" json:"consignee"`
	Phone        text.Phone `db:"phone" json:"phone"`
	Sex          string     `db:"sex" json:"sex" doc:"0 male, 1 female"`
	ProvinceCode string     `db:"province_code" json:"provinceCode"`
	ProvinceName string     `db:"province_name" json:"provinceName"`
	CityCode     string     `db:"city_code" json:"cityCode"`
	CityName     string     `db:"city_name" json:"cityName"`
	DistrictCode string     `db:"district_code" json:"districtCode"`
	DistrictName string     `db:"district_name" json:"districtName"`
	Detail       string     `db:"detail" json:"detail"`
	Label        string     `db:"label" json:"label" doc:"1 company, 2 home, 3 school, or any text"`
	Latitude     *float64   `db:"latitude" json:"latitude" doc:"GCJ-02"`
	Longitude    *float64   `db:"longitude" json:"longitude" doc:"GCJ-02"`
	IsDefault    int        `db:"is_default" json:"isDefault"`
}

// Line writes the address in full, naming a municipality once.
func (a *Address) Line() string {
	city := a.CityName
	if city == a.ProvinceName {
		city = ""
	}
	return a.ProvinceName + city + a.DistrictName + a.Detail
}

// Input is what a diner may write. On update an absent field is left unchanged.
type Input struct {
	ID           int64                   `json:"id" doc:"Needed to update"`
	Consignee    *string                 `json:"consignee" validate:"omitnil,min=1,max=50" doc:"Needed to create" example:"李女士"`
	Phone        *text.Phone             `json:"phone" validate:"omitnil,min=1,phone" doc:"Needed to create" example:"13800138000"`
	Sex          *string                 `json:"sex" validate:"omitzero,oneof=0 1" example:"1"`
	ProvinceCode *string                 `json:"provinceCode" validate:"omitnil,max=12"`
	ProvinceName *string                 `json:"provinceName" validate:"omitnil,max=32" example:"浙江省"`
	CityCode     *string                 `json:"cityCode" validate:"omitnil,max=12"`
	CityName     *string                 `json:"cityName" validate:"omitnil,max=32" example:"杭州市"`
	DistrictCode *string                 `json:"districtCode" validate:"omitnil,max=12"`
	DistrictName *string                 `json:"districtName" validate:"omitnil,max=32" example:"西湖区"`
	Detail       *string                 `json:"detail" validate:"omitnil,min=1,max=200" doc:"Needed to create" example:"桂花巷 8 号 302"`
	Label        *string                 `json:"label" validate:"omitnil,max=32" example:"2"`
	Latitude     patch.Nullable[float64] `json:"latitude" validate:"omitempty,min=-90,max=90"`
	Longitude    patch.Nullable[float64] `json:"longitude" validate:"omitempty,min=-180,max=180"`
}

// applyTo drops the old point of an address that moves without a new one, which would misprice its deliveries.
func (in Input) applyTo(a *Address) error {
	before := a.Line()
	patch.Apply(a, in)
	if a.Line() != before && !in.Latitude.Present && !in.Longitude.Present {
		a.Latitude, a.Longitude = nil, nil
	}
	switch {
	case a.Latitude == nil && a.Longitude != nil:
		return check.Field("latitude", check.Required)
	case a.Latitude != nil && a.Longitude == nil:
		return check.Field("longitude", check.Required)
	}
	return nil
}

var (
	addresses = db.NewTable[Address]("addresses", ErrNotFound)
	defaults  = db.NewTable[Address]("addresses", ErrNoDefault)
)

// Service keeps the address book of the context's diner.
type Service struct{ db *db.DB }

// New returns the service.
func New(d *db.DB) *Service { return &Service{d} }

// List returns the addresses, oldest first.
func (s *Service) List(ctx context.Context) ([]Address, error) {
	return addresses.All(ctx, s.db, "user_id = ? ORDER BY id", actor.From(ctx).ID)
}

// Get returns one address.
func (s *Service) Get(ctx context.Context, id int64) (Address, error) {
	return addresses.One(ctx, s.db, "id = ? AND user_id = ?", id, actor.From(ctx).ID)
}

// Default returns the default address.
func (s *Service) Default(ctx context.Context) (Address, error) {
	return defaults.One(ctx, s.db, "user_id = ? AND is_default = 1", actor.From(ctx).ID)
}

// ByID reads addresses of any diners. The caller checks whose they are.
func (s *Service) ByID(ctx context.Context, q db.Querier, ids []int64) (map[int64]*Address, error) {
	return addresses.Keyed(ctx, q, func(a *Address) int64 { return a.ID }, "id IN (?)", ids)
}

// Create adds an address and returns its id.
func (s *Service) Create(ctx context.Context, in Input) (int64, error) {
	if err := check.Present(in, "consignee", "phone", "detail"); err != nil {
		return 0, err
	}
	var a Address
	err := s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		a = Address{DinerID: actor.From(ctx).ID}
		book, err := addresses.All(ctx, tx, "user_id = ?"+tx.ForUpdate(), a.DinerID)
		if err != nil {
			return err
		}
		if len(book) >= maxPerDiner {
			return ErrTooMany
		}
		if err := in.applyTo(&a); err != nil {
			return err
		}
		return addresses.Insert(ctx, tx, &a)
	})
	return a.ID, err
}

// Update changes an address.
func (s *Service) Update(ctx context.Context, in Input) error {
	if err := check.Present(in, "id"); err != nil {
		return err
	}
	return s.withOwn(ctx, in.ID, func(ctx context.Context, tx *db.Tx) error {
		return addresses.Change(ctx, tx, in.ID, in.applyTo)
	})
}

// MakeDefault makes an address the only default.
func (s *Service) MakeDefault(ctx context.Context, id int64) error {
	return s.withOwn(ctx, id, func(ctx context.Context, tx *db.Tx) error {
		_, err := tx.Exec(ctx, "UPDATE addresses SET is_default = (id = ?) WHERE user_id = ?", id, actor.From(ctx).ID)
		return err
	})
}

// Delete removes an address. Orders keep their copy of it.
func (s *Service) Delete(ctx context.Context, id int64) error {
	return s.withOwn(ctx, id, func(ctx context.Context, tx *db.Tx) error {
		_, err := addresses.Delete(ctx, tx, id)
		return err
	})
}

// withOwn runs work in a transaction if the address is the caller's, which it then always is.
func (s *Service) withOwn(ctx context.Context, id int64, work func(context.Context, *db.Tx) error) error {
	if _, err := s.Get(ctx, id); err != nil {
		return err
	}
	return s.db.InTx(ctx, work)
}
