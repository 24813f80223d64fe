// Package page holds the request and reply of a paged list.
package page

import "cmp"

// Request asks for one page. Absent values mean the first page of ten.
type Request struct {
	Page int `query:"page" validate:"min=0,max=10000000" example:"1" doc:"From 1"`
	Size int `query:"pageSize" validate:"min=0,max=1000" example:"10"`
}

// Limit is the number of records on a full page.
func (r Request) Limit() int { return cmp.Or(r.Size, 10) }

// Offset is the number of records before the page.
func (r Request) Offset() int { return (cmp.Or(r.Page, 1) - 1) * r.Limit() }

// Of is a page of records with the count of all that match. A page past the end is empty.
type Of[T any] struct {
	Total   int `json:"total"`
	Records []T `json:"records"`
}
