// Package trail is the audit trail: who changed prices, staff and settings, and who cancelled or refunded.
package trail

import (
	"context"
	"fmt"

	"kaifan/internal/platform/actor"
	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/page"
)

// Entry is one recorded act.
type Entry struct {
	ID           int64         `db:"id" json:"id"`
	Time         clock.Instant `db:"time" json:"time"`
	EmployeeID   int64         `db:"employee_id" json:"employeeId" doc:"0 for the system or the command line"`
	EmployeeName string        `db:"employee_name" json:"employeeName"`
	Action       string        `db:"action" json:"action" example:"dish.price"`
	Subject      string        `db:"subject" json:"subject" doc:"The name or number of what was changed"`
	Detail       string        `db:"detail" json:"detail" example:"18.00 → 20.00"`
}

var entries = db.NewTable[Entry]("trail", nil)

// Record notes an act of the context's employee, in the transaction that performs it.
func Record(ctx context.Context, tx *db.Tx, action, subject, detail string) error {
	by := actor.From(ctx)
	return entries.Insert(ctx, tx, &Entry{
		Time: tx.Now(), EmployeeID: by.ID, EmployeeName: by.Name, Action: action, Subject: subject, Detail: detail,
	})
}

// RecordChange notes a value's change, if it did change.
func RecordChange[T comparable](ctx context.Context, tx *db.Tx, action, subject string, before, after T) error {
	if before == after {
		return nil
	}
	return Record(ctx, tx, action, subject, fmt.Sprintf("%v → %v", before, after))
}

// Query filters the trail.
type Query struct {
	page.Request
	Action     string `query:"action" validate:"max=40" doc:"Part of the action, such as dish or price"`
	Subject    string `query:"subject" validate:"max=64"`
	EmployeeID int64  `query:"employeeId"`
}

// Service reads the trail.
type Service struct{ db *db.DB }

// New returns the service.
func New(d *db.DB) *Service { return &Service{d} }

// Page lists entries, newest first.
func (s *Service) Page(ctx context.Context, q Query) (page.Of[Entry], error) {
	var filter db.Filter
	filter.Contains("action", q.Action)
	filter.Contains("subject", q.Subject)
	filter.When(q.EmployeeID != 0, "employee_id = ?", q.EmployeeID)
	return entries.Page(ctx, s.db, filter, "id DESC", q.Request)
}
