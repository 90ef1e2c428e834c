// Package network knows how other devices reach this computer, and lets a running
// site be opened to them and closed again.
package network

import (
	"errors"
	"net"
	"net/netip"
	"sync"
)

// ErrFixed refuses to change where a site listens, when whoever started it chose that.
var ErrFixed = errors.New("the site's address was chosen when it was started")

// ListenFunc is net.Listen, or a test's stand-in.
type ListenFunc func(network, address string) (net.Listener, error)

// Door is a site's listener. It is safe for concurrent use.
type Door struct {
	listen    ListenFunc // nil if the address is fixed
	addresses func() []Address
	home      netip.AddrPort // where it listened at first

	mu       sync.Mutex
	listener net.Listener
	open     bool
	ended    bool
	callers  map[*caller]bool
}

// Fixed returns a Door that stays as the listener is.
func Fixed(listener net.Listener, addresses func() []Address) *Door {
	home := addressOf(listener.Addr())
	return &Door{addresses: addresses, home: home, listener: listener, open: !home.Addr().IsLoopback()}
}

// Switchable returns a closed Door for a listener on loopback.
func Switchable(listener net.Listener, addresses func() []Address, listen ListenFunc) *Door {
	door := Fixed(listener, addresses)
	door.listen, door.callers = listen, map[*caller]bool{}
	return door
}

func addressOf(address net.Addr) netip.AddrPort {
	parsed, _ := netip.ParseAddrPort(address.String())
	return netip.AddrPortFrom(parsed.Addr().Unmap(), parsed.Port())
}

// CanSwitch reports whether SetOpen works.
func (d *Door) CanSwitch() bool { return d.listen != nil }

// IsOpen reports whether other devices may connect.
func (d *Door) IsOpen() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.open
}

// Addresses lists where other devices can connect just now, the likeliest first.
func (d *Door) Addresses() []Address {
	switch ip := d.home.Addr(); {
	case !d.IsOpen():
		return nil
	case ip.IsLoopback(), ip.IsUnspecified():
		return likeliestFirst(d.addresses())
	default:
		return []Address{{IP: ip}}
	}
}

// URL returns the site's address at one of this computer's.
func (d *Door) URL(address Address) string {
	return "http://" + netip.AddrPortFrom(address.IP, d.home.Port()).String()
}

// SetOpen opens or closes the site to other devices, on the same port. Closing
// also ends their connections. After a failure the Door is as it was.
func (d *Door) SetOpen(open bool) error {
	if !d.CanSwitch() {
		return ErrFixed
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.ended {
		return net.ErrClosed
	}
	if open == d.open {
		return nil
	}
	// Linux would refuse the new listener beside the old.
	d.listener.Close()
	if err := d.listenAgain(open); err != nil {
		return errors.Join(err, d.listenAgain(d.open))
	}
	if d.open = open; !open {
		for caller := range d.callers {
			caller.Conn.Close()
		}
		clear(d.callers)
	}
	return nil
}

// listenAgain opens on every interface, so that the site follows a laptop to
// another network. It keeps to IPv4, because a computer's IPv6 address can often be
// reached from the whole Internet.
func (d *Door) listenAgain(open bool) error {
	address := d.home
	if open {
		address = netip.AddrPortFrom(netip.IPv4Unspecified(), d.home.Port())
	}
	listener, err := d.listen("tcp4", address.String())
	if err == nil {
		d.listener = listener
	}
	return err
}

func (d *Door) current() net.Listener {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.listener
}

// Accept waits for a connection, whichever way the Door is switched meanwhile.
func (d *Door) Accept() (net.Conn, error) {
	for {
		listener := d.current()
		connection, err := listener.Accept()
		switch {
		case err != nil && d.current() != listener:
		case err != nil:
			return nil, err
		case !d.CanSwitch(), addressOf(connection.RemoteAddr()).Addr().IsLoopback():
			return connection, nil
		default:
			if admitted := d.admit(connection); admitted != nil {
				return admitted, nil
			}
		}
	}
}

// admit returns nil for a connection that came in just as the Door closed.
func (d *Door) admit(connection net.Conn) *caller {
	d.mu.Lock()
	defer d.mu.Unlock()
	if !d.open {
		connection.Close()
		return nil
	}
	admitted := &caller{connection, d}
	d.callers[admitted] = true
	return admitted
}

// Close stops listening for good.
func (d *Door) Close() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.ended = true
	return d.listener.Close()
}

// Addr returns where the Door listens now.
func (d *Door) Addr() net.Addr { return d.current().Addr() }

// caller is a connection from another device.
type caller struct {
	net.Conn
	door *Door
}

func (c *caller) Close() error {
	c.door.mu.Lock()
	delete(c.door.callers, c)
	c.door.mu.Unlock()
	return c.Conn.Close()
}

// CloseWrite lets the HTTP server's refusal of a large body arrive before the connection ends.
func (c *caller) CloseWrite() error {
	if connection, ok := c.Conn.(*net.TCPConn); ok {
		return connection.CloseWrite()
	}
	return nil
}
