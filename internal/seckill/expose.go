package seckill

import (
	"context"
	"strconv"
	"time"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/text"
)

const (
	captchaLife = 2 * time.Minute
	pathLife    = 5 * time.Minute
)

// approach returns a sale and the context's diner as its buyer.
func (e *Engine) approach(ctx context.Context, saleID int64) (*Sale, Buyer, error) {
	by := actor.From(ctx)
	if by.Guest {
		return nil, Buyer{}, ErrGuest
	}
	sale, err := e.sale(ctx, saleID)
	return sale, Buyer{saleID, by.ID}, err
}

// Captcha is a sum to solve.
type Captcha struct {
	ID    string `json:"captchaId"`
	Image string `json:"image" doc:"A data URL"`
}

// Captcha makes a sum for this diner and sale, good for one try within two minutes.
func (e *Engine) Captcha(ctx context.Context, saleID int64) (Captcha, error) {
	sale, buyer, err := e.approach(ctx, saleID)
	if err != nil {
		return Captcha{}, err
	}
	if sale.phaseAt(e.db.Now()) == Ended {
		return Captcha{}, ErrEnded
	}
	id, p := e.signer.issue(forCaptcha, buyer, e.db.Now().Add(captchaLife))
	picture, err := puzzleOf(p).picture()
	return Captcha{ID: id, Image: picture}, err
}

// Solution asks for a sale's hidden path.
type Solution struct {
	SaleID    int64     `path:"id" json:"-"`
	CaptchaID string    `json:"captchaId" validate:"max=128" doc:"Not needed if the sale has no captcha"`
	Answer    text.Code `json:"answer" validate:"max=32"`
}

// Exposed is a diner's own way to buy.
type Exposed struct {
	Path string `json:"path" doc:"Good for this diner and sale for five minutes"`
}

// Expose gives the diner their path while the sale is live.
func (e *Engine) Expose(ctx context.Context, in Solution) (Exposed, error) {
	sale, buyer, err := e.approach(ctx, in.SaleID)
	if err != nil {
		return Exposed{}, err
	}
	now := e.db.Now()
	if err := sale.openAt(now); err != nil {
		return Exposed{}, err
	}
	if sale.Prepaid { // Or the win would hold a unit that nobody can pay for.
		if err := e.parts.Writer.CheckPayer(ctx, buyer.DinerID); err != nil {
			return Exposed{}, err
		}
	}
	if sale.Captcha {
		if err := e.checkCaptcha(ctx, buyer, in, now); err != nil {
			return Exposed{}, err
		}
	}
	path, _ := e.signer.issue(forPath, buyer, now.Add(pathLife))
	return Exposed{path}, nil
}

func (e *Engine) checkCaptcha(ctx context.Context, buyer Buyer, in Solution, now clock.Instant) error {
	p, valid := e.signer.verify(forCaptcha, buyer, in.CaptchaID, now)
	if !valid {
		return ErrBadCaptcha
	}
	first, err := e.parts.Used.Use(ctx, in.CaptchaID, p.expires)
	if err == nil && (!first || string(in.Answer) != strconv.Itoa(puzzleOf(p).answer())) {
		return ErrBadCaptcha
	}
	return err
}
