package i18n

import "testing"

// Templates pass counts as they are, and cannot convert them.
func TestNumberTakesIntegersAndFloats(t *testing.T) {
	for value, want := range map[any]string{500_000: "500,000", int64(1926): "1,926", 1234.5: "1,234.5"} {
		if got := English().Number(value); got != want {
			t.Errorf("%v is written as %s, not %s", value, got, want)
		}
	}
}
