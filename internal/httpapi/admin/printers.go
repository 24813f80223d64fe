package admin

import (
	"context"

	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/order"
	"kaifan/internal/platform/errs"
	"kaifan/internal/ticket"
)

type paperWidth struct {
	Columns ticket.Columns `query:"columns" validate:"required,enum" doc:"32 for 58 mm paper; 48 or 42 for 80 mm" example:"32"`
}

func printerRoutes(g route.Group, s *services.Set) {
	ofOrder := g.With(clerk, route.Fails(order.ErrNotFound, order.ErrWrongState))
	route.Query(ofOrder, "GET /order/ticket/{id}", "Lay out an order's ticket, to print it from a browser", s.Checkout.Ticket)
	route.CommandByID(ofOrder, "POST /order/reprint/{id}", "Print an order's ticket again, marked as a reprint", s.Checkout.Reprint, route.Fails(ticket.ErrNoPrinter))

	route.Read(g, "GET /printer/list", "List printers, with their waiting tickets and failures", s.Tickets.List, clerk, route.Quiet)
	route.Query(g, "GET /printer/sample", "Lay out the test page, to print it from a browser", func(_ context.Context, in paperWidth) ([]ticket.Line, error) {
		return ticket.Sample("浏览器打印").Layout(in.Columns), nil
	}, clerk)
	route.Create(g, "POST /printer", "Add a printer", s.Tickets.Create, route.Fails(errs.ErrNameTaken, ticket.ErrTooMany))
	g = g.With(route.Fails(ticket.ErrNotFound))
	route.Command(g, "PUT /printer", "Change a printer", s.Tickets.Update, route.Fails(errs.ErrNameTaken))
	route.CommandByID(g, "DELETE /printer/{id}", "Delete a printer and its waiting tickets", s.Tickets.Delete)
	route.CommandByID(g, "POST /printer/{id}/test", "Queue a test page", s.Tickets.Test, manager)
	route.CommandByID(g, "DELETE /printer/{id}/tickets", "Discard a printer's waiting tickets", s.Tickets.Discard, manager)
}
