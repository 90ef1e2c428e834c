package cli

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/network"
	"github.com/chuhe-xiangqi/chuhe/internal/site/network/networktest"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store/storetest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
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

func TestOnlyADoubleClickOpensToTheNetworkAgain(t *testing.T) {
	t.Setenv("GOGC", "100") // so that serving leaves this process's runtime alone
	t.Setenv("GOMAXPROCS", "2")
	site := &serveCommand{databaseFlag: databaseFlag{DB: storetest.SQLite(t)}}
	earlier := app.New(storetest.Open(t, site.DB), app.Options{})
	defer earlier.Close()
	must.Succeed(t, earlier.Club.AsHost().SetOpenToNetwork(t.Context(), true))
	start := func(door *network.Door) string {
		var printed strings.Builder
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		must.Succeed(t, site.serve(ctx, &console{out: &printed, err: io.Discard}, door, stop))
		return printed.String()
	}

	var computer networktest.Computer
	computer.Connect("wlan0 192.168.1.20")
	if printed := start(computer.Door(t)); !strings.Contains(printed, "Others on your network can use http://192.168.1.20:") {
		t.Errorf("a double click printed %q", printed)
	}

	t.Setenv("CHUHE_LISTEN", "127.0.0.1:0")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Succeed(t, err)
	chosen := launchDoor(listener)
	defer chosen.Close()
	if chosen.CanSwitch() {
		t.Fatal("a chosen address can be changed")
	}
	if printed := start(chosen); chosen.IsOpen() || strings.Contains(printed, "Others") {
		t.Errorf("with a chosen address it printed %q", printed)
	}
}
