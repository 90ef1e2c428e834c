package version

import "testing"

func TestChoose(t *testing.T) {
	const edited = "v0.0.0-20260102030405-0123456789ab+dirty"
	tests := []struct{ build, stamp, module, want string }{
		{"an archive", "v1.2.0", edited, "v1.2.0"},
		{"go install of a tag", "", "v1.1.0", "v1.1.0"},
		{"go build in a checkout", "", edited, edited},
		{"go run", "", "(devel)", Development},
		{"no build information", "", "", Development},
	}
	for _, test := range tests {
		if got := choose(test.stamp, test.module); got != test.want {
			t.Errorf("%s: got %q, want %q", test.build, got, test.want)
		}
	}
}
