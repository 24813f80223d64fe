// Package seckill runs flash sales. A gate in Redis turns most buyers away and queues the rest;
// SQL alone decides who wins, by a conditional update and a unique key on sale and diner.
package seckill

import (
	"strconv"

	"kaifan/internal/menu"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/text"
)

const maxStock = 10_000_000

// Refusals about flash sales.
var (
	ErrNotFound   = errs.New(errs.NotFound, "seckill.not_found", "秒杀活动不存在", "There is no such flash sale.")
	ErrNotStarted = errs.New(errs.Conflict, "seckill.not_started", "秒杀还没有开始", "The flash sale has not started.")
	ErrStarted    = errs.New(errs.Conflict, "seckill.started", "秒杀已开始，只能加库存或提前结束", "The sale has started. It can only be restocked or stopped.")
	ErrEnded      = errs.New(errs.Conflict, "seckill.ended", "秒杀已经结束", "The flash sale has ended.")
	ErrSoldOut    = errs.New(errs.Conflict, "seckill.sold_out", "来晚了，已经抢光了", "Sorry, they have all gone.")
	ErrGuest      = errs.New(errs.Forbidden, "seckill.guest", "请先登录再参加秒杀", "Log in to join a flash sale.")
	ErrBadCaptcha = errs.New(errs.Invalid, "seckill.bad_captcha", "验证码错误或已失效，请重试", "The captcha is wrong or used up. Try a new one.").At("answer")
	ErrBadPath    = errs.New(errs.Forbidden, "seckill.bad_path", "抢购链接无效或已过期，请重试", "That purchase link is not yours or has expired.")
	ErrBusy       = errs.New(errs.Unavailable, "seckill.busy", "排队的人太多了，请稍后再试", "The queue is full. Try again in a moment.").After(errs.ErrBusy.RetryAfter)
	ErrShopClosed = errs.New(errs.Conflict, "seckill.shop_closed", "这段时间不在营业时间内", "The shop's hours do not cover that time.").At("beginTime")
	ErrTablesOnly = errs.New(errs.Conflict, "seckill.tables_only", "秒杀订单需要配送或自取，请先开启其中一种", "A win is delivered or picked up. Offer one of those first.")

	// ErrAlreadyWon is how the order writer answers an entry whose diner has won before.
	ErrAlreadyWon = errs.New(errs.Conflict, "seckill.already_won", "每人限购一份", "It is one for each diner.")
)

// Phase is where a sale is in time.
type Phase string

// The phases.
const (
	Upcoming Phase = "upcoming"
	Live     Phase = "live"
	Ended    Phase = "ended"
)

// Enum lists the phases.
func (Phase) Enum() []any { return []any{Upcoming, Live, Ended} }

// Sale offers a number of one item at a price, one to each diner.
type Sale struct {
	ID int64 `db:"id" json:"id"`
	menu.Ref
	Name          string          `db:"name" json:"name"`
	Image         text.PictureURL `db:"image" json:"image"`
	OriginalPrice money.Fen       `db:"original_price" json:"originalPrice"`
	Price         money.Fen       `db:"price" json:"price"`
	Stock         int             `db:"stock" json:"stock"`
	// Reserved is how many units still have portions set aside. It falls to Sold after the end.
	Reserved  int           `db:"reserved" json:"-"`
	Sold      int           `db:"sold" json:"sold" doc:"Wins that have not been given back"`
	Remaining int           `json:"remaining"`
	BeginTime clock.Instant `db:"begin_time" json:"beginTime" nullable:"false"`
	EndTime   clock.Instant `db:"end_time" json:"endTime" nullable:"false"`
	Phase     Phase         `json:"phase"`
	Stopped   bool          `db:"stopped" json:"stopped" doc:"Ended early by the merchant"`
	Captcha   bool          `db:"captcha" json:"captcha"`
	Prepaid   bool          `db:"prepaid" json:"prepaid" doc:"A win cannot be paid on handover"`
	db.Stamps
}

func (s *Sale) phaseAt(at clock.Instant) Phase {
	switch {
	case at >= s.EndTime:
		return Ended
	case at < s.BeginTime:
		return Upcoming
	}
	return Live
}

// openAt refuses a moment outside the sale.
func (s *Sale) openAt(at clock.Instant) error {
	switch s.phaseAt(at) {
	case Upcoming:
		return ErrNotStarted
	case Ended:
		return ErrEnded
	case Live:
	}
	return nil
}

// derive fills the fields that are not stored.
func (s *Sale) derive(now clock.Instant) { s.Phase, s.Remaining = s.phaseAt(now), s.Stock-s.Sold }

// free is how many more may win.
func (s *Sale) free() int { return s.Reserved - s.Sold }

// holder names the sale in the stock books.
func (s *Sale) holder() string { return "sale:" + strconv.FormatInt(s.ID, 10) }

// Entry is one diner's attempt to buy.
type Entry struct {
	SaleID  int64
	DinerID int64
	// AddressID is 0 for pickup.
	AddressID int64
	// Time is when it was made. An entry made in time counts even if it is written after the end.
	Time clock.Instant
}

// Buyer is a diner at a sale.
type Buyer struct {
	SaleID  int64 `db:"sale_id"`
	DinerID int64 `db:"user_id"`
}

func (e Entry) buyer() Buyer { return Buyer{e.SaleID, e.DinerID} }

// win stays when its unit is released, which is what denies the diner a second one.
type win struct {
	Buyer
	OrderID  int64 `db:"order_id"`
	Released bool  `db:"released"`
}

// loss is why a diner's latest entry made no order.
type loss struct {
	Buyer
	Code string `db:"code"`
	ZH   string `db:"reason_zh"`
	EN   string `db:"reason_en"`
}

var (
	sales  = db.NewTable[Sale]("sales", ErrNotFound)
	wins   = db.NewTable[win]("sale_wins", nil)
	losses = db.NewTable[loss]("sale_losses", nil)
)
