package present

import (
	"maps"
	"slices"

	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/term"
)

// Bank prints what became of each source's rows.
func Bank(p *term.Printer, m *bank.Merged) {
	var rows, reasons [][]string
	add := func(name string, a bank.Account) {
		rows = append(rows, []string{name, term.Count(a.Read), term.Count(a.Kept), term.Count(a.Dropped), term.Count(a.Exact), term.Count(a.Near)})
	}
	for _, s := range m.Sources {
		add(s.Source, s.Account)
		for _, reason := range slices.Sorted(maps.Keys(s.Reasons)) {
			reasons = append(reasons, []string{s.Source, reason, term.Count(s.Reasons[reason])})
		}
	}
	if len(m.Sources) > 1 {
		add("all", m.Account)
	}
	p.Table(1, []string{"source", "read", "kept", "dropped", "exact duplicates", "near duplicates"}, rows)
	if marked := m.Exact + m.Near; marked > 0 {
		p.Note("%s kept and marked, %s of them with an original in another source. --dedupe drops them.", term.Plural(marked, "duplicate"), term.Count(m.Across))
	}
	if len(reasons) > 0 {
		p.Gap()
		p.Table(2, []string{"source", "why dropped", "rows"}, reasons)
	}
}
