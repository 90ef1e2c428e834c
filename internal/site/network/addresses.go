package network

import (
	"cmp"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Address is one way to reach this computer.
type Address struct {
	IP        netip.Addr
	Interface string // as the system names it, such as "Wi-Fi" or "en0"
}

// SystemAddresses lists the addresses of the interfaces that are connected now.
func SystemAddresses() (addresses []Address) {
	interfaces, _ := net.Interfaces() // a failure reads as having no network
	for _, each := range interfaces {
		if each.Flags&net.FlagUp == 0 || each.Flags&net.FlagRunning == 0 {
			continue
		}
		held, _ := each.Addrs()
		for _, address := range held {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				addresses = append(addresses, Address{prefix.Addr(), each.Name})
			}
		}
	}
	return addresses
}

// virtualNames begin the names of tunnels, and of networks that lead only to
// virtual machines. A phone in the room is seldom on one.
var virtualNames = []string{
	"br-", "docker", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun", "vbox", "veth",
	"virbr", "virtualbox", "vmnet", "vmware", "wg", "zerotier", "zt",
}

// virtualBox gives its adapter on Windows an ordinary name, but always this network.
var virtualBox = netip.MustParsePrefix("192.168.56.0/24")

// likeliestFirst keeps the addresses that a person could type, and sorts them by
// how likely the room's phones are to reach them.
func likeliestFirst(addresses []Address) []Address {
	usable := slices.DeleteFunc(slices.Clone(addresses), func(a Address) bool {
		return !a.IP.Is4() || !a.IP.IsGlobalUnicast()
	})
	slices.SortStableFunc(usable, func(a, b Address) int { return cmp.Compare(a.doubt(), b.doubt()) })
	return usable
}

func (a Address) doubt() int {
	name := strings.ToLower(a.Interface)
	begins := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	switch {
	case slices.ContainsFunc(virtualNames, begins), strings.Contains(name, "vpn"), virtualBox.Contains(a.IP):
		return 3
	case !a.IP.IsPrivate():
		return 2
	case begins("wl"), begins("wi-fi"):
		return 0
	default:
		return 1
	}
}
