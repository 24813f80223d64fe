package db

import (
	"slices"
	"strings"
)

// NoIndex follows a numeric column, and keeps both planners from choosing an index for that column's sake.
// It is for a query that another index narrows far more.
const NoIndex = " + 0"

// Filter gathers the conditions of a search.
type Filter struct {
	conditions []string
	Args       []any
	// scans is true if no index can skip to the rows that pass.
	scans bool
}

// When adds a condition if wanted is true.
func (f *Filter) When(wanted bool, condition string, args ...any) {
	if wanted {
		f.conditions = append(f.conditions, condition)
		f.Args = append(f.Args, args...)
	}
}

var likeEscapes = strings.NewReplacer("!", "!!", "%", "!%", "_", "!_")

// Contains asks for part, if not empty, anywhere in column, taken literally but for letter case.
func (f *Filter) Contains(column, part string) {
	condition := "LOWER(" + column + ") LIKE LOWER(?)"
	if strings.ToLower(part) == strings.ToUpper(part) { // Digits and Chinese scan faster as they are.
		condition = column + " LIKE ?"
	}
	f.When(part != "", condition+" ESCAPE '!'", "%"+likeEscapes.Replace(part)+"%")
	f.scans = f.scans || part != ""
}

// With returns a copy that has one more condition.
func (f Filter) With(condition string, args ...any) Filter {
	return Filter{append(slices.Clip(f.conditions), condition), slices.Concat(f.Args, args), f.scans}
}

// Len counts the conditions.
func (f *Filter) Len() int { return len(f.conditions) }

// SQL joins the conditions for a WHERE clause.
func (f *Filter) SQL() string {
	if len(f.conditions) == 0 {
		return "TRUE"
	}
	return strings.Join(f.conditions, " AND ")
}
