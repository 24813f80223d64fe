package db

import (
	"strings"

	"kaifan/internal/platform/text"
)

// Filter gathers the conditions of a search.
type Filter struct {
	conditions []string
	Args       []any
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
	f.When(part != "", "LOWER("+column+") LIKE LOWER(?) ESCAPE '!'", "%"+likeEscapes.Replace(part)+"%")
}

// Phone is Contains for a column of phone numbers. A whole mobile number can use an index.
func (f *Filter) Phone(column string, part text.Phone) {
	if part.Whole() && part[0] == '1' {
		f.When(true, column+" = ?", part)
		return
	}
	f.Contains(column, string(part))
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
