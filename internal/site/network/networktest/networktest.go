// Package networktest stands in for a computer's networks, on loopback alone.
package networktest

import (
	"errors"
	"net"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/network"
)

// Computer is a pretended computer. It is safe for concurrent use.
type Computer struct {
	mu        sync.Mutex
	addresses []network.Address
	asked     []string
	refusing  bool
}

// Connect replaces the computer's networks. Each is like "wlan0 192.168.1.20".
func (c *Computer) Connect(networks ...string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.addresses = nil
	for _, each := range networks {
		space := strings.LastIndexByte(each, ' ')
		c.addresses = append(c.addresses, network.Address{Interface: each[:space], IP: netip.MustParseAddr(each[space+1:])})
	}
}

// Addresses lists what Connect was given.
func (c *Computer) Addresses() []network.Address {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.addresses
}

// RefuseToOpen makes listening on every interface fail.
func (c *Computer) RefuseToOpen() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.refusing = true
}

// Asked lists the hosts on which the computer has been asked to listen.
func (c *Computer) Asked() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.asked)
}

// Door returns a closed door on a free port of loopback, until the test ends.
func (c *Computer) Door(t testing.TB) *network.Door {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	door := network.Switchable(listener, c.Addresses, c.listen)
	t.Cleanup(func() { door.Close() })
	return door
}

// listen takes a new port of loopback, whatever is asked for, because another test
// may have taken the old one. If every interface is asked for, callers seem to be phones.
func (c *Computer) listen(_, address string) (net.Listener, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	host := netip.MustParseAddrPort(address).Addr()
	c.asked = append(c.asked, host.String())
	if host.IsUnspecified() && c.refusing {
		return nil, errors.New("the port is in use")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil || host.IsLoopback() {
		return listener, err
	}
	return phoneListener{listener}, nil
}

type phoneListener struct{ net.Listener }

func (l phoneListener) Accept() (net.Conn, error) {
	connection, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return phone{connection}, nil
}

type phone struct{ net.Conn }

func (phone) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 7), Port: 50000} }
