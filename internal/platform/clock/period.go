package clock

// Period is the days whose dates start with it: the month 2027-01, the ten days 2027-01-1, or one day.
// Totals kept for all three add up any range from a few dozen rows.
type Period string

// Periods returns the periods that hold d, longest first, which is also their order as text.
func (d Day) Periods() [3]Period {
	return [3]Period{Period(d[:len("2027-01")]), Period(d[:len("2027-01-1")]), Period(d)}
}

// Cover returns the fewest periods that hold each day from first to last once, and no other.
func Cover(first, last Day) []Period {
	var cover []Period
	before, after := first.Add(-1).Periods(), last.Add(1).Periods()
	for day := first.midnight(); !day.After(last.midnight()); day = day.AddDate(0, 0, 1) {
		for level, period := range DayOf(day).Periods() {
			if period == before[level] || period == after[level] {
				continue
			}
			if len(cover) == 0 || cover[len(cover)-1] != period {
				cover = append(cover, period)
			}
			break
		}
	}
	return cover
}
