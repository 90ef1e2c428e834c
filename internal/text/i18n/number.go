package i18n

import (
	"golang.org/x/text/language"
	textmessage "golang.org/x/text/message"
	"golang.org/x/text/number"
)

// Number writes an integer or a float as the language does, with up to three decimals,
// like toLocaleString in a browser.
func (l *Language) Number(value any) string {
	return textmessage.NewPrinter(language.Make(l.Tag)).Sprint(number.Decimal(value, number.MaxFractionDigits(3)))
}

// Percent writes a share between 0 and 1 as a whole percentage.
func (l *Language) Percent(share float64) string {
	return textmessage.NewPrinter(language.Make(l.Tag)).Sprint(number.Percent(share, number.MaxFractionDigits(0)))
}
