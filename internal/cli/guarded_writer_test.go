package cli

import (
	"strings"
	"testing"
)

func TestControlCharactersAreSpeltOut(t *testing.T) {
	const text = "棋\x1b[2J\a\u009b\x9b\x7f\rx\t\xc6\xe5 😀\r\n"
	const want = `棋\u001b[2J\u0007\u009b\x9b\u007f\u000dx` + "\t\xc6\xe5 😀\r\n"
	for cut := range len(text) {
		var shown strings.Builder
		w := &guardedWriter{stream: &shown, hider: passwordHider(nil)}
		for _, part := range []string{text[:cut], text[cut:]} {
			if size, err := w.Write([]byte(part)); size != len(part) || err != nil {
				t.Fatalf("wrote %d of %d bytes: %v", size, len(part), err)
			}
		}
		if shown.String() != want {
			t.Errorf("cut at %d, the text is %q", cut, &shown)
		}
	}
}

func TestMessagesCarryNoEscapeCodesOrPasswords(t *testing.T) {
	inFolderWith(t, nil)
	for _, command := range []string{"convert", "check", "review", "diagram", "play", "import --db site.db"} {
		for arg, want := range map[string]string{"\x1b[2J.pgn": `\u001b[2J.pgn`, "password=secret": "password=…"} {
			var output strings.Builder
			run(t.Context(), append(strings.Fields(command), arg), &console{out: &output, err: &output})
			if got := output.String(); !strings.Contains(got, want) || strings.Contains(got, arg) {
				t.Errorf("%s %q says %q", command, arg, got)
			}
		}
	}
}

func TestRecordsForAPipeStayExact(t *testing.T) {
	const comment = "{a\u009bb}"
	if got := runOnRecords(t, "1. h2e2 "+comment, "convert -", exitSuccess); !strings.Contains(got, comment) {
		t.Errorf("got %q", got)
	}
}
