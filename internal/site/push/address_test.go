package push

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// These tests only ask for decisions. None connects anywhere or looks a name up.

// onPublicSubnets is a host whose own networks are public ones.
var onPublicSubnets = []netip.Prefix{
	netip.MustParsePrefix("44.10.20.30/24"),
	netip.MustParsePrefix("2a0f:1:2:3::30/64"),
}

var refusedIPs = map[string][]string{
	"loopback":         {"127.0.0.1", "127.255.255.254", "::1"},
	"unspecified":      {"0.0.0.0", "0.1.2.3", "::"},
	"private":          {"10.0.0.1", "172.16.0.1", "172.31.255.255", "192.168.1.1", "fc00::1", "fd12:3456::1", "fec0::1"},
	"link-local":       {"169.254.0.1", "169.254.255.254", "fe80::1"},
	"carrier-grade":    {"100.64.0.1", "100.127.255.255"},
	"multicast":        {"224.0.0.1", "239.255.255.250", "ff02::1", "ff0e::1"},
	"reserved":         {"240.0.0.1", "255.255.255.255", "192.0.0.8", "198.18.0.1", "198.19.255.255", "100::1", "5f00::1"},
	"documentation":    {"192.0.2.1", "198.51.100.1", "203.0.113.1", "2001:db8::1", "3fff::1"},
	"IPv4 within IPv6": {"::ffff:127.0.0.1", "::ffff:a00:1", "::ffff:44.1.1.1", "::10.0.0.1", "::ffff:0:a00:1"},
	"NAT64":            {"64:ff9b::a00:1", "64:ff9b::2c01:101", "64:ff9b:1::1"},
	"6to4 and Teredo":  {"2002:7f00:1::1", "2002:2c01:101::1", "192.88.99.1", "2001:0:1:2::3"},
	"the host itself":  {"44.10.20.30", "2a0f:1:2:3::30"},
	"its neighbours":   {"44.10.20.1", "44.10.20.255", "2a0f:1:2:3:ffff::1"},
}

// publicIPs lie just outside the refused networks.
var publicIPs = []string{
	"9.255.255.255", "11.0.0.0", "100.63.255.255", "100.128.0.0", "126.255.255.255", "128.0.0.0", "169.253.255.255",
	"172.15.255.255", "172.32.0.0", "192.167.255.255", "192.169.0.0", "198.20.0.0", "223.255.255.255",
	"44.10.21.1", "2a0f:1:2:4::1", "2001:200::1", "2003::1",
}

// decideBothWays returns the decisions on an IP address in a push address, and at a connection.
func decideBothWays(ip string) []error {
	hostAndPort := net.JoinHostPort(ip, "443")
	decide := publicDialer(func() ([]netip.Prefix, error) { return onPublicSubnets, nil }).Control
	return []error{checkEndpoint("https://"+hostAndPort+"/a", onPublicSubnets), decide("tcp", hostAndPort, nil)}
}

func TestOnlyPublicIPsOutsideTheHostsNetworksPass(t *testing.T) {
	for kind, ips := range refusedIPs {
		for _, ip := range ips {
			for _, err := range decideBothWays(ip) {
				if !errors.Is(err, ErrPrivateAddress) {
					t.Errorf("%s (%s) gave %v", ip, kind, err)
				}
			}
		}
	}
	for _, ip := range publicIPs {
		if err := errors.Join(decideBothWays(ip)...); err != nil {
			t.Errorf("%s gave %v", ip, err)
		}
	}
}

func TestPushAddresses(t *testing.T) {
	const service = "https://push.example.org/"
	for want, endpoints := range map[error][]string{
		nil: {
			service + "send/abc:DEF-1_2", service + "w/?token=a%2Bb%3D", "https://push.example.org:443/a",
			"HTTPS://Push.Example.ORG./a", "https://xn--bcher-kva.example/a", "https://10.push.example.org",
			service + strings.Repeat("a", MaxEndpoint-len(service)),
		},
		ErrMalformedAddress: {
			"", "push.example.org/a", "//push.example.org/a", "http://push.example.org/a", "wss://push.example.org/a",
			"file:///a", "https:push.example.org", "https:///a", "https://push.example.org:8443/a",
			"https://push.example.org@10.0.0.1/", "https://user:word@push.example.org/", `https://push.example.org\@10.0.0.1/`,
			service + "a#b", service + "a b", service + "a\r\nHost: b", service + "a\x00", " " + service,
			"https://push..example.org/", "https://ⓛocalhost/", "https://127。0。0。1/", "https://%31%30.0.0.1/",
			"https://2130706433/", "https://0x7f000001/", "https://0x7f.1/", "https://0177.0.0.1/", "https://127.1/",
			service + strings.Repeat("a", MaxEndpoint-len(service)+1),
		},
		ErrPrivateAddress: {
			"https://localhost/", "https://LOCALHOST./", "https://a.localhost/", "https://printer/", "https://printer.local/",
			"https://db.internal/", "https://router.home.arpa/", "https://nas.lan./", "https://127.0.0.1./",
			"https://[fe80::1%25eth0]/", "https://[2003::1%25eth0]/",
		},
	} {
		for _, endpoint := range endpoints {
			if got := checkEndpoint(endpoint, onPublicSubnets); !errors.Is(got, want) {
				t.Errorf("%.60q gave %v, want %v", endpoint, got, want)
			}
		}
	}
}

func TestNoConnectionIsAllowedIfTheHostsNetworksAreUnknown(t *testing.T) {
	failure := errors.New("no list of interfaces")
	decide := publicDialer(func() ([]netip.Prefix, error) { return nil, failure }).Control
	if err := decide("tcp", net.JoinHostPort(publicIPs[0], "443"), nil); !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
}

func TestTheHostsNetworksIncludeLoopback(t *testing.T) {
	networks, err := ownNetworks()
	must.Succeed(t, err)
	if !slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Addr().IsLoopback() }) {
		t.Errorf("the networks are %v", networks)
	}
}

func TestNoProxyConnectsForTheSite(t *testing.T) {
	if transport := publicTransport(); transport.Proxy != nil || transport.DialTLSContext != nil {
		t.Error("a connection can be made without the decision")
	}
}
