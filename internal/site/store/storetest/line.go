package storetest

import (
	"cmp"
	"io"
	"net"
	"net/url"
	"sync"
	"testing"
)

// Line is a way to a PostgreSQL database that can be frozen. To each end, that is
// as if the other had been sent SIGSTOP: nothing is answered, closed or lost.
type Line struct {
	URL string

	mu     sync.Mutex
	thawed chan struct{} // closed unless the line is frozen
}

// NewLine returns a line to the database that lasts until the test ends.
func NewLine(t testing.TB, target string) *Line {
	t.Helper()
	address, err := url.Parse(target)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := net.JoinHostPort(address.Hostname(), cmp.Or(address.Port(), "5432"))
	address.Host = listener.Addr().String()
	line := &Line{URL: address.String(), thawed: make(chan struct{})}
	line.Thaw()
	t.Cleanup(func() {
		listener.Close()
		line.Thaw()
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go line.join(client, server)
		}
	}()
	return line
}

// Freeze holds back everything that either end sends.
func (l *Line) Freeze() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.thawed = make(chan struct{})
}

// Thaw delivers what was held back.
func (l *Line) Thaw() {
	l.mu.Lock()
	defer l.mu.Unlock()
	select {
	case <-l.thawed:
	default:
		close(l.thawed)
	}
}

func (l *Line) join(client net.Conn, address string) {
	server, err := net.Dial("tcp", address)
	if err != nil {
		client.Close()
		return
	}
	go l.carry(server, client)
	l.carry(client, server)
}

func (l *Line) carry(to, from net.Conn) {
	defer to.Close()
	io.Copy(to, heldReader{l, from})
}

type heldReader struct {
	line *Line
	from io.Reader
}

func (r heldReader) Read(buffer []byte) (int, error) {
	count, err := r.from.Read(buffer)
	r.line.mu.Lock()
	thawed := r.line.thawed
	r.line.mu.Unlock()
	<-thawed
	return count, err
}
