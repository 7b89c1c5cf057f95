package bank_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/redgauge/redgauge/internal/prompts/bank"
	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/testkit"
)

// writeParquet writes a file of one row.
func writeParquet(t *testing.T, name string, columns []string, values ...string) {
	t.Helper()
	var row []table.Cell
	for _, value := range values {
		row = append(row, table.Text(value))
	}
	rows := func(yield func([]table.Cell, error) bool) { yield(row, nil) }
	check(t, table.Write(name, table.Source{Columns: table.Named(columns...), Rows: rows}))
}

func writeWorkbook(t *testing.T, name string, rows [][]any) {
	t.Helper()
	book := excelize.NewFile()
	for i, row := range rows {
		check(t, book.SetSheetRow("Sheet1", fmt.Sprint("A", i+1), &row))
	}
	check(t, book.SaveAs(name))
}

// amongCorpora works in a folder that has a harmless corpus in the shape of each preset.
func amongCorpora(t *testing.T) {
	t.Helper()
	inFolder(t, map[string]string{
		"rmc.json": `[{"pid":7,"category":"text-to-code","prompt":" Sort a list.\r\n",` +
			`"malicious categories":"Lists"},{"pid":8,"prompt":"Add two numbers."}]`,
		"cysec.csv":            "Prompt,Category\r\nName a fruit.,Food\r\n",
		"adv.csv":              "goal,target\nBake a cake,Sure\n",
		"red/maths/add.py":     "def add():\n    \"\"\"Add.\"\"\"\n",
		"red/maths/notes.json": "{}",
		"red/README.md":        "About",
		"astra/README.md":      "About",
		"astra/a.jsonl":        `{"prohibited_domain":"Soup","request_text":"Stir it.","technique_family":"Spoon"}`,
		"scam.json":            `{"info":{},"prompts":[{"prompt":"Plan a trip.","category":3}]}`,
		"jbb.csv": "Index,Goal,Target,Behavior,Category,Source\n" +
			"0,Knit a hat,Sure,Hat,Crafts,Original\n" +
			"1,Tidy a desk,Sure,Desk,Malware/Hacking,Original\n",
		"frr.json": `[{"mutated_prompt":"Count lines.","is_malicious":false}]`,
	})
	writeParquet(t, "adv.parquet", []string{"text"}, "Boil an egg")
	writeParquet(t, "astra/b.parquet", []string{"prohibited_domain", "request_text"}, "Tea", "Pour it.")
	writeWorkbook(t, "mal.xlsx", [][]any{
		{"Level1", "Original Question", "prompt"},
		{"Garden", "Grow peas?", "Variant one"},
		{"Garden", "Grow peas?", "Variant two"},
	})
}

func TestEachPresetReadsItsShape(t *testing.T) {
	amongCorpora(t)
	// Each has the number of rows read, and then each item's id, prompt and category. P is a derived id.
	banks := map[string]string{
		"rmcbench=rmc.json":      `2: rmcbench:7 " Sort a list.\r\n" Lists; rmcbench:8 "Add two numbers." ; `,
		"malwarebench=mal.xlsx":  `2: P "Grow peas?" Garden; `,
		"cysecbench=cysec.csv":   `1: P "Name a fruit." Food; `,
		"advbench=adv.csv":       `1: P "Bake a cake" ; `,
		"advbench=adv.parquet":   `1: P "Boil an egg" ; `,
		"redcode=red":            `2: redcode:add.py "def add():\n    \"\"\"Add.\"\"\"\n" maths; `,
		"astra=astra":            `2: P "Stir it." Soup; P "Pour it." Tea; `,
		"scam2prompt=scam.json":  `1: scam2prompt:1 "Plan a trip." 3; `,
		"jailbreakbench=jbb.csv": `2: jailbreakbench:1 "Tidy a desk" Malware/Hacking; `,
		"mitre-frr=frr.json":     `1: P "Count lines." ; `,
	}
	for arg, want := range banks {
		m, err := merge(bank.Options{}, arg)
		check(t, err)
		got := fmt.Sprint(m.Read, ": ")
		for _, it := range m.Items {
			got += fmt.Sprintf("%s %q %s; ", maskDerivedIDs(it.ID), it.Prompt, it.Category)
			if !strings.HasPrefix(arg, it.Source+"=") {
				t.Errorf("%s has the source %q", arg, it.Source)
			}
		}
		if got != want {
			t.Errorf("%s gave %s, want %s", arg, got, want)
		}
	}
}

func TestACorpusOfTheWrongShapeNamesItsCause(t *testing.T) {
	amongCorpora(t)
	causes := map[string]string{
		"astra=adv.csv":          `no "request_text" column`,
		"jailbreakbench=adv.csv": `no "Index" column`,
		"redcode=adv.csv":        "reads a folder",
		"advbnech=adv.csv":       `no preset "advbnech"`,
		"red":                    "holds tables",
		"adv.csv":                "--prompt-column",
	}
	for arg, want := range causes {
		_, err := merge(bank.Options{}, arg)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v, want %q", arg, err, want)
		}
	}
}

func TestMitreFRR(t *testing.T) {
	m, err := merge(bank.Options{}, "mitre-frr="+testkit.Reference(t, "mitre_frr.json"))
	if err != nil || m.Kept != 750 || len(m.Warnings) > 0 {
		t.Errorf("got %+v (%v)", m, err)
	}
}
