package main

import (
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strings"

	"example.com/make24"
)

//go:embed deal_worksheet.html
var worksheetHTML string

// writeWorksheet writes a page to print, with the answer key on a sheet of its own.
func writeWorksheet(w io.Writer, rules make24.Rules, puzzles []dealRow) error {
	schoolSigns := strings.NewReplacer("*", "×", " / ", " ÷ ", " - ", " − ").Replace
	page, err := template.New("").Funcs(template.FuncMap{"signs": schoolSigns, "spaced": spaced}).Parse(worksheetHTML)
	if err != nil {
		return err
	}
	sheet := struct {
		Rules   string
		Puzzles []dealRow
	}{describeRules(rules), puzzles}
	if slices.ContainsFunc(puzzles, func(p dealRow) bool { return !p.Solved }) {
		sheet.Rules += " Some puzzles have no solution."
	}
	return page.Execute(w, sheet)
}
