package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"kaifan/internal/address"
	"kaifan/internal/cart"
	"kaifan/internal/checkout"
	"kaifan/internal/diner"
	"kaifan/internal/menu"
	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/text"
	"kaifan/internal/shop"
)

const (
	leastDays       = 30
	ordersEachDiner = 5
	perTransaction  = 2000
)

var (
	surnames = []rune("王李张刘陈杨黄赵周吴徐孙")
	streets  = []string{"桂花巷", "青石路", "望湖街", "竹园路", "书院弄"}
	remarks  = []string{"", "", "", "", "", "少放辣", "不要香菜", "放门口就好", "多给一双筷子"}
)

// historian makes up finished orders, the same ones each time but for their numbers.
type historian struct {
	*furnisher
	random  *rand.Rand
	rules   *shop.Shop
	catalog *menu.Catalog
	diners  []diner.Diner
	made    int
}

func (f *furnisher) writeHistory(ctx context.Context) (err error) {
	h := &historian{furnisher: f, random: rand.New(rand.NewPCG(1, 2))}
	if h.rules, err = f.Shop.Get(ctx); err != nil {
		return err
	}
	if h.catalog, err = f.Menu.Catalog(ctx, f.DB); err != nil {
		return err
	}
	for times := range slices.Chunk(h.orderTimes(), perTransaction) {
		if err := h.write(ctx, times); err != nil {
			return err
		}
	}
	return nil
}

// orderTimes favours weekends, recent days, lunch and dinner.
func (h *historian) orderTimes() []clock.Instant {
	today := h.rules.Calendar.Day(h.DB.Now())
	var days []clock.Instant
	for age := 1; age <= max(leastDays, h.size.Days); age++ {
		day, weight := today.Add(-age), 20-min(age, leastDays)/4
		if day.Weekday() >= 6 {
			weight += 7
		}
		days = append(days, slices.Repeat([]clock.Instant{day.At(0, h.rules.Calendar.Zone)}, weight)...)
	}
	times := make([]clock.Instant, h.size.Orders)
	for i := range times {
		hour := min(22, max(7, pick(h.random, []float64{12, 12, 15, 18.5, 18.5})+h.random.NormFloat64()))
		times[i] = pick(h.random, days).Add(time.Duration(hour * float64(time.Hour)))
	}
	slices.Sort(times)
	return times
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func (h *historian) write(ctx context.Context, times []clock.Instant) error {
	batch, customers, known := make([]*order.Order, len(times)), make([]int, len(times)), len(h.diners)
	for i, at := range times {
		if h.made%ordersEachDiner == 0 {
			name := string(pick(h.random, surnames)) + pick(h.random, []string{"先生", "女士"})
			phone := text.Phone(fmt.Sprintf("100%08d", len(h.diners)+1)) // No mobile number starts with 100.
			h.diners = append(h.diners, diner.Diner{Name: name, Phone: &phone, CreateTime: at})
		}
		customers[i] = h.random.IntN(len(h.diners))
		var err error
		if batch[i], err = h.order(at, customers[i]); err != nil {
			return err
		}
	}
	return h.DB.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		if err := h.Diners.Insert(ctx, tx, h.diners[known:]); err != nil {
			return err
		}
		for i, o := range batch {
			if o.Channel != order.Counter {
				o.DinerID = h.diners[customers[i]].ID
			}
		}
		if err := h.Orders.Insert(ctx, tx, batch); err != nil {
			return err
		}
		return h.Payments.InsertSettled(ctx, tx, paymentsOf(batch))
	})
}

func (h *historian) order(at clock.Instant, customer int) (*order.Order, error) {
	h.made++
	request := checkout.Request{
		Mode:   pick(h.random, []order.Mode{order.Delivery, order.Delivery, order.Delivery, order.Pickup, order.Table}),
		Remark: pick(h.random, remarks), TableCode: pick(h.random, h.rules.Tables).Code, TablewareStatus: 1,
	}
	home := &address.Address{
		Consignee: h.diners[customer].Name, Phone: *h.diners[customer].Phone,
		Detail: fmt.Sprintf("杭州市西湖区%s %d 号", streets[customer%len(streets)], customer%180+1),
	}
	var choices cart.Cart
	for range 1 + h.random.IntN(3) {
		if err := choices.Add(h.catalog, cart.Selection{Ref: pick(h.random, h.favourites)}, at); err != nil {
			return nil, err
		}
	}
	o, err := checkout.Draft(h.rules, at, request, home, choices.Lines(h.catalog))
	if err != nil {
		return nil, err
	}
	o.PayDeadline = at.Add(15 * time.Minute)
	if o.Mode != order.Delivery && h.random.IntN(2) == 0 {
		o.Channel, o.PayMethod = order.Counter, order.Handover
	}
	if h.random.IntN(100) < 6 {
		o.Status, o.CancelTime, o.CancelReason = order.Cancelled, at.Add(3*time.Minute), "用户取消"
		return o, nil
	}
	o.Status, o.PayStatus, o.CheckoutTime = order.Completed, order.Paid, at.Add(20*time.Second)
	o.DispatchTime, o.DeliveryTime = at.Add(h.rules.Lead(false)), o.EstimatedTime.Add(time.Minute)
	return o, nil
}

func paymentsOf(batch []*order.Order) []payment.Payment {
	var payments []payment.Payment
	for _, o := range batch {
		paid := payment.Payment{
			Number: o.Number, OrderID: o.ID, Method: payment.Demo, State: payment.Done, Amount: o.Amount,
			CreateTime: o.OrderTime, PaidTime: o.CheckoutTime,
		}
		if o.Channel == order.Counter {
			paid.Method, paid.EmployeeID, paid.EmployeeName = payment.Cash, 1, "店主"
		}
		if o.PayStatus == order.Paid {
			payments = append(payments, paid)
		}
	}
	return payments
}
