package i18n

import (
	"golang.org/x/text/language"
	textmessage "golang.org/x/text/message"
	"golang.org/x/text/number"
)

// Number writes a number as the language does, with up to three decimals, like
// toLocaleString in a browser.
func (l *Language) Number(value float64) string {
	return textmessage.NewPrinter(language.Make(l.Tag)).Sprint(number.Decimal(value, number.MaxFractionDigits(3)))
}
