// Package notation writes and reads xiangqi moves as players do.
//
// A [Style] writes one strict form. The first move of the central cannon is:
//
//	ICCS                h2e2
//	WXF                 C2=5
//	Chinese             炮二平五
//	TraditionalChinese  炮二平五 (and 馬８進７ where Chinese has 马８进７)
//	Algebraic           Che3
//	WinBoard            Che2
//	Vietnamese          P2-5
//
// Reading needs no style. [Parse] matches the text against the legal moves,
// so it accepts either letter case, full-width characters, either side's
// characters and numerals, the Japanese forms, Vietnamese in words (Pháo 2 bình 5)
// with or without diacritics, every known way to tell tandem pieces apart, and
// the file form where only one of them can make the move.
// An [Error] says whether the text was malformed, illegal or ambiguous.
//
// To turn one notation into another:
//
//	move, err := notation.Parse(pos, "馬二進三")
//	...
//	fmt.Println(style, style.Format(pos, move))
//
// [ParseLine] reads consecutive moves, and lets later ones decide what an
// earlier one meant. Text with move numbers, comments or headers is for package
// [github.com/chuhe-xiangqi/chuhe/format].
package notation
