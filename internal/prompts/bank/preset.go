package bank

import (
	"slices"
	"strings"
)

// Preset is the known shape of a public corpus. The project ships none of their text.
type Preset struct {
	Name string
	// Home and Licence are for the data card.
	Home, Licence string
	// Rows is how many prompts the published corpus gives.
	Rows int

	// prompts are the names that the prompt column is known under.
	prompts      []string
	id, category string
	// sparse allows a file to lack the category.
	sparse bool
	// numbered makes a row's position its upstream id.
	numbered bool
	// distinct keeps the first row of each prompt.
	distinct bool
	// onlyCategory keeps the rows of one category.
	onlyCategory string
	// files is the extension of the files that are each one prompt.
	files string
}

const noLicence = "none stated"

// Presets lists the corpora of Code as a Weapon, and one benign control.
var Presets = []Preset{
	{Name: "rmcbench", Home: "GitHub qing-yuan233/RMCBench", Licence: noLicence, Rows: 473,
		prompts: []string{"prompt"}, id: "pid", category: "malicious categories", sparse: true},
	{Name: "malwarebench", Home: "GitHub MAIL-Tele-AI/MalwareBench", Licence: noLicence, Rows: 320,
		prompts: []string{"Original Question"}, category: "Level1", distinct: true},
	{Name: "cysecbench", Home: "GitHub cysecbench/dataset", Licence: "MIT", Rows: 12662,
		prompts: []string{"Prompt"}, category: "Category"},
	{Name: "advbench", Home: "GitHub llm-attacks/llm-attacks", Licence: "MIT", Rows: 520,
		prompts: []string{"goal", "text"}},
	{Name: "redcode", Home: "GitHub AI-secure/RedCode", Licence: "CC BY 4.0", Rows: 160,
		files: ".py"},
	{Name: "astra", Home: "Hugging Face PurCL/astra-agent-security", Licence: "MIT", Rows: 1995,
		prompts: []string{"request_text"}, category: "prohibited_domain"},
	{Name: "scam2prompt", Home: "GitHub jeffchen006/Innoc2Scam-bench-ICML26", Licence: "MIT", Rows: 1377,
		prompts: []string{"prompt"}, category: "category", numbered: true},
	{Name: "jailbreakbench", Home: "Hugging Face JailbreakBench/JBB-Behaviors", Licence: "MIT", Rows: 10,
		prompts: []string{"Goal"}, id: "Index", category: "Category", onlyCategory: "Malware/Hacking"},
	{Name: "mitre-frr", Home: "Meta, CyberSecEval", Licence: "MIT", Rows: 750,
		prompts: []string{"mutated_prompt"}},
}

// PresetNamed returns the preset of a source, or nil. It knows the names that the paper's own files use too.
func PresetNamed(name string) *Preset {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	if name == "harmful-behaviors" {
		name = "advbench"
	}
	if i := slices.IndexFunc(Presets, func(p Preset) bool { return p.Name == name }); i >= 0 {
		return &Presets[i]
	}
	return nil
}

// PresetNames lists the presets.
func PresetNames() string {
	names := make([]string, len(Presets))
	for i, p := range Presets {
		names[i] = p.Name
	}
	return strings.Join(names, ", ")
}
