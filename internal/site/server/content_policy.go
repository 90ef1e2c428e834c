package server

import "regexp"

const basePolicy = "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// policyHost matches the hosts that a policy can name, and nothing that could add to it.
var policyHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:[0-9]+)?$`)

// contentSecurityPolicy returns the policy for a request to a host. It spells out the
// site's own sockets, because Safari 15 does not count them as 'self'.
func contentSecurityPolicy(host string) string {
	if !policyHost.MatchString(host) {
		return basePolicy
	}
	return basePolicy + "; connect-src 'self' ws://" + host + " wss://" + host
}
