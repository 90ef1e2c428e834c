package server

import (
	"strings"
	"testing"
)

func TestThePolicyNamesTheSitesOwnSockets(t *testing.T) {
	for host, want := range map[string]string{
		"club.example":     "; connect-src 'self' ws://club.example wss://club.example",
		"192.168.1.7:8080": "; connect-src 'self' ws://192.168.1.7:8080 wss://192.168.1.7:8080",
		"[::1]:8080":       "",
		"*":                "",
		"a;script-src":     "",
		"":                 "",
	} {
		if got := strings.TrimPrefix(contentSecurityPolicy(host), basePolicy); got != want {
			t.Errorf("%q adds %q to the policy, want %q", host, got, want)
		}
	}
}
