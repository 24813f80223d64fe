// Package ticket prints kitchen tickets. One layout feeds ESC/POS printers, Feie's cloud printers
// and the browser, and each printer has a stored queue of its own.
package ticket

import (
	"database/sql/driver"
	"strconv"
	"strings"

	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
)

// Ticket is what a slip says, whatever the paper. Empty fields are left out.
type Ticket struct {
	// Marks head the slip, in large type: that it is a reprint, say.
	Marks  []Mark
	Number int
	// Handover is how the food reaches the diner.
	Handover string
	Shop     string
	// Notes are what the kitchen must not miss.
	Notes []Fact
	Items []Item
	Sums  []Sum
	// Payment says whether money is still to be taken.
	Payment string
	Facts   []Fact
}

// Mark tells a slip from an order's first ticket.
type Mark string

// The marks.
const (
	Reprint   Mark = "补打"
	Cancelled Mark = "订单已取消"
	testPage  Mark = "测试页"
	// resent marks a ticket whose earlier sending was never confirmed.
	resent Mark = "可能重复"
)

// Item is one line of an order.
type Item struct {
	Name, Choice       string
	Quantity, Refunded int
	Amount             money.Fen
}

// Sum is a fee or a total.
type Sum struct {
	Label  string
	Amount money.Fen
}

// Fact is a labelled text.
type Fact struct{ Label, Text string }

// Value stores the ticket as one document.
func (t Ticket) Value() (driver.Value, error) { return db.ToJSON(t) }

// Scan reads what Value stored.
func (t *Ticket) Scan(stored any) error { return db.FromJSON(stored, t) }

// Layout sets the ticket for a paper. No line is wider than the paper or holds a printer's command.
func (t Ticket) Layout(columns Columns) []Line {
	p := paper{columns: int(columns)}
	for _, mark := range t.Marks {
		p.write(heading, "【"+string(mark)+"】")
	}
	if t.Number != 0 {
		p.write(heading, "#"+strconv.Itoa(t.Number)+" "+t.Handover)
	}
	p.write(Line{Size: Normal, Centered: true}, t.Shop)
	p.section(func() { p.facts(emphatic, t.Notes) })
	p.section(func() { p.items(t.Items) })
	p.section(func() {
		for _, sum := range t.Sums {
			p.row(plain, sum.Label, sum.Amount.String())
		}
		p.write(emphatic, t.Payment)
	})
	p.section(func() { p.facts(plain, t.Facts) })
	return p.lines
}

func (p *paper) facts(style Line, facts []Fact) {
	for _, fact := range facts {
		if fact.Text != "" {
			p.hang(style, fact.Label+"：", fact.Text)
		}
	}
}

func (p *paper) items(items []Item) {
	widest := 0
	for _, item := range items {
		widest = max(widest, len(item.Amount.String()))
	}
	for _, item := range items {
		amount := item.Amount.String()
		p.row(Line{Size: Tall}, item.Name, "x"+strconv.Itoa(item.Quantity)+spaces(2+widest-len(amount))+amount)
		p.hang(plain, "  ", strings.ReplaceAll(item.Choice, ",", "、"))
		if item.Refunded > 0 {
			p.hang(Line{Size: Normal, Bold: true}, "  ", "已退 "+strconv.Itoa(item.Refunded)+" 份")
		}
	}
}

// Sample is the test page. Its prices line up when the printer's width is set right.
func Sample(printer string) Ticket {
	return Ticket{
		Marks: []Mark{testPage}, Shop: printer,
		Notes: []Fact{{"备注", "这不是订单，请勿制作"}},
		Items: []Item{{Name: "红烧牛肉面", Choice: "大碗,微辣", Quantity: 2, Amount: 56 * money.Yuan}, {Name: "Cola", Quantity: 1, Amount: 5 * money.Yuan}},
		Sums:  []Sum{{"合计", 61 * money.Yuan}},
		Facts: []Fact{{"检查", "金额应靠右对齐，虚线应正好占满一行"}},
	}
}
