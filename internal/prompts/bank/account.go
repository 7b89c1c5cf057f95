package bank

// Account says what became of some rows.
type Account struct {
	Read    int `json:"read"`
	Kept    int `json:"kept"`
	Dropped int `json:"dropped"`
	// Reasons counts the dropped rows.
	Reasons map[string]int `json:"reasons"`
	// Exact and Near count the kept rows that are marked as duplicates.
	Exact int `json:"exact_duplicates"`
	Near  int `json:"near_duplicates"`
	// Across counts those of them whose original is in another source.
	Across int `json:"duplicates_across_sources"`
}

// SourceAccount is the account of one source.
type SourceAccount struct {
	Source string `json:"source"`
	Account
}

// collect takes the rows that were kept into the bank, and counts every row, in all and under its source.
func (m *Merged) collect(entries []entry) {
	m.Account = newAccount()
	sourceIndex := map[string]int{}
	sourceOfID := map[string]string{}
	for _, e := range entries {
		index, known := sourceIndex[e.Source]
		if !known {
			index = len(m.Sources)
			sourceIndex[e.Source] = index
			m.Sources = append(m.Sources, SourceAccount{Source: e.Source, Account: newAccount()})
		}
		acrossSources := e.DuplicateOf != "" && sourceOfID[e.DuplicateOf] != e.Source
		m.count(e, acrossSources)
		m.Sources[index].count(e, acrossSources)
		if e.dropped == "" {
			m.Items = append(m.Items, e.Item)
			sourceOfID[e.ID] = e.Source
		}
	}
}

func newAccount() Account { return Account{Reasons: map[string]int{}} }

func (a *Account) count(e entry, acrossSources bool) {
	a.Read++
	if e.dropped != "" {
		a.Dropped++
		a.Reasons[e.dropped]++
		return
	}
	a.Kept++
	switch e.Duplicate {
	case Exact:
		a.Exact++
	case Near:
		a.Near++
	}
	if acrossSources {
		a.Across++
	}
}
