package push

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// MaxEndpoint is the longest push address, in bytes. Browsers give a few hundred.
const MaxEndpoint = 2000

// Reasons for refusing a push address.
var (
	ErrMalformedAddress = errors.New("a push address must be an https URL on port 443, with no user or fragment")
	ErrPrivateAddress   = errors.New("a push address must be on the public internet, outside this host's own network")
)

// publicIPv6 holds all the IPv6 addresses that are routed on the internet. Outside
// it are loopback, unique-local, link-local and multicast addresses, and the forms
// that carry an IPv4 address: mapped, compatible and NAT64.
var publicIPv6 = netip.MustParsePrefix("2000::/3")

// specialNetworks are the other addresses where no push service can be.
var specialNetworks = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),        // "this network", which reaches this computer
	netip.MustParsePrefix("10.0.0.0/8"),       // private
	netip.MustParsePrefix("100.64.0.0/10"),    // carrier-grade NAT, and overlay networks
	netip.MustParsePrefix("127.0.0.0/8"),      // loopback
	netip.MustParsePrefix("168.63.129.16/32"), // inside Azure, the platform's own services
	netip.MustParsePrefix("169.254.0.0/16"),   // link-local, where clouds keep their metadata
	netip.MustParsePrefix("172.16.0.0/12"),    // private
	netip.MustParsePrefix("192.0.0.0/24"),     // protocol assignments
	netip.MustParsePrefix("192.0.2.0/24"),     // documentation
	netip.MustParsePrefix("192.88.99.0/24"),   // 6to4 relays
	netip.MustParsePrefix("192.168.0.0/16"),   // private
	netip.MustParsePrefix("198.18.0.0/15"),    // benchmarking
	netip.MustParsePrefix("198.51.100.0/24"),  // documentation
	netip.MustParsePrefix("203.0.113.0/24"),   // documentation
	netip.MustParsePrefix("224.0.0.0/4"),      // multicast
	netip.MustParsePrefix("240.0.0.0/4"),      // reserved, and broadcast
	netip.MustParsePrefix("2001::/23"),        // protocol assignments, such as Teredo
	netip.MustParsePrefix("2001:db8::/32"),    // documentation
	netip.MustParsePrefix("2002::/16"),        // 6to4
	netip.MustParsePrefix("3fff::/20"),        // documentation
}

// localEndings are the last labels of names that mean something only inside a network.
var localEndings = []string{"arpa", "corp", "home", "internal", "intranet", "lan", "local", "localdomain", "localhost"}

// hostName wants a last label that begins with a letter. That leaves out 2130706433,
// 0x7f.1 and the other spellings of an IP address that some resolvers accept.
var hostName = regexp.MustCompile(`^([a-z0-9_-]{1,63}\.)*[a-z][a-z0-9-]{0,62}$`)

var printableASCII = regexp.MustCompile(`^[!-~]+$`)

// checkEndpoint decides on a push address as it is written, and looks nothing up.
// What a name stands for can change, so checkIP decides again at each connection.
func checkEndpoint(endpoint string, own []netip.Prefix) error {
	if len(endpoint) > MaxEndpoint || !printableASCII.MatchString(endpoint) || strings.Contains(endpoint, "#") {
		return ErrMalformedAddress
	}
	address, err := url.Parse(endpoint)
	if err != nil || address.Scheme != "https" || address.User != nil {
		return ErrMalformedAddress
	}
	if port := address.Port(); port != "" && port != "443" {
		return ErrMalformedAddress
	}
	host := serviceOf(address)
	if ip, err := netip.ParseAddr(host); err == nil {
		return checkIP(ip, own)
	}
	if !hostName.MatchString(host) {
		return ErrMalformedAddress
	}
	// A name of one label is completed with the host's own domain.
	labels := strings.Split(host, ".")
	if len(labels) == 1 || slices.Contains(localEndings, labels[len(labels)-1]) {
		return ErrPrivateAddress
	}
	return nil
}

// serviceOf returns the host of a push address in one spelling.
func serviceOf(address *url.URL) string {
	return strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
}

// checkIP decides whether the site may connect to an address, given the networks
// that this computer is on.
func checkIP(ip netip.Addr, own []netip.Prefix) error {
	holds := func(network netip.Prefix) bool { return network.Contains(ip) }
	// No prefix contains an address that has a zone, so that is refused here too.
	routed := ip.Is4() || publicIPv6.Contains(ip)
	if !routed || slices.ContainsFunc(specialNetworks, holds) || slices.ContainsFunc(own, holds) {
		return ErrPrivateAddress
	}
	return nil
}

// ownNetworks returns the subnets of this computer's interfaces, which may be public ones.
func ownNetworks() (networks []netip.Prefix, err error) {
	addresses, err := net.InterfaceAddrs()
	if err != nil {
		return nil, fmt.Errorf("listing this computer's networks: %w", err)
	}
	for _, address := range addresses {
		if network, err := netip.ParsePrefix(address.String()); err == nil {
			networks = append(networks, network)
		} else if ip, err := netip.ParseAddr(address.String()); err == nil {
			networks = append(networks, netip.PrefixFrom(ip, ip.BitLen()))
		}
	}
	return networks, nil
}
