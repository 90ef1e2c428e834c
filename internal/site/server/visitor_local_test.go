package server

import (
	"net/http"
	"testing"
)

func TestOnlyALocalNameIsDirect(t *testing.T) {
	for host, want := range map[string]bool{
		"localhost:8080":         true,
		"127.0.0.1":              true,
		"[::1]:8080":             true,
		"club.example":           false,
		"127.0.0.1.club.example": false,
	} {
		if got := isDirect(&http.Request{Host: host, ProtoMajor: 1, ProtoMinor: 1}); got != want {
			t.Errorf("%s: got %v", host, got)
		}
	}
	if isDirect(&http.Request{Host: "127.0.0.1:8080", ProtoMajor: 1}) {
		t.Error("HTTP/1.0 counts as direct")
	}
}
