package cli

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// A launch as a whole, and a second one beside it, are tested in e2e/install.
func TestALaunchStepsAroundOtherPrograms(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Write([]byte(`{"info": {"title": "Another program"}}`))
	}))
	defer other.Close()
	taken := other.Listener.Addr().String()

	listener, url, err := claimAddress(t.Context(), []string{taken, "127.0.0.1:0"})
	if listener == nil {
		t.Fatalf("with a spare address: got %q, %v", url, err)
	}
	defer listener.Close()
	if want := "http://" + listener.Addr().String(); url != want || url == other.URL {
		t.Errorf("got %s, want %s", url, want)
	}

	for address, want := range map[string]string{taken: "another program uses " + taken, "8080": "is not like"} {
		if _, _, err := claimAddress(t.Context(), []string{address}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with only %s: got %v, want %q", address, err, want)
		}
	}
}

func TestSparesFollowTheUsualPortAndEndWithAny(t *testing.T) {
	got := withSpares("127.0.0.1:8080")
	if len(got) != 11 || got[0] != "127.0.0.1:8080" || got[9] != "127.0.0.1:8089" || got[10] != "127.0.0.1:0" {
		t.Errorf("got %q", got)
	}
}
