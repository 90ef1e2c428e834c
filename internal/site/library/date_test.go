package library

import (
	"testing"

	"pgregory.net/rapid"
)

func TestParseDate(t *testing.T) {
	for text, want := range map[string]string{
		"1995.10.09": "1995-10-09", "1995年10月9日下午": "1995-10-09", "19951009": "1995-10-09",
		"１９９５。１０。９": "1995-10-09", "95-10-9": "1995-10-09", "03年1月6日": "2003-01-06",
		"2010-04-17 14:00": "2010-04-17", "20090621-13：00": "2009-06-21", "1999年8月20日-25日": "1999-08-20",
		"17/6/2009": "2009-06-17", "6/17/2009": "2009-06-17", "11/20/97": "1997-11-20", "5/5/2009": "2009-05-05",
		"9 Oct 1995": "1995-10-09", "October 9, 1995": "1995-10-09", "Oct 1995": "1995-10", "10/1995": "1995-10",
		"1995.10.??": "1995-10", "2003-04-00": "2003-04", "1995.??.??": "1995", "1995-02-30": "1995-02",
		"2/8/2009": "2009", "08.11.17": "", "12月21日": "", "????.??.??": "", "0000-00-00": "", "": "",
	} {
		if got := parseDate(text).String(); got != want {
			t.Errorf("%q is read as %q, want %q", text, got, want)
		}
	}
}

func TestATypedDateIsNeverGuessedAt(t *testing.T) {
	for text, want := range map[string]bool{
		"1995": true, "1995-10": true, "1995年10月9日": true, "19951009": true,
		"2/8/2009": false, "1995-13": false, "19950230": false, "soon": false,
	} {
		if _, ok := ParseWholeDate(text); ok != want {
			t.Errorf("%q: accepted = %v", text, ok)
		}
	}
}

func TestAnyDateReadsBackFromItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		date := parseDate(rapid.StringMatching(`[0-9]{0,9}[-./年 ]?[0-9]{0,4}(/|oct)?[0-9]{0,4}`).Draw(t, "text"))
		if again := parseDate(date.String()); again != date {
			t.Fatalf("%d reads back as %d", date, again)
		}
	})
}
