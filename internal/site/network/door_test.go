package network_test

import (
	"errors"
	"io"
	"net"
	"slices"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/network"
	"github.com/chuhe-xiangqi/chuhe/internal/site/network/networktest"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// echoAt answers at the door until it is closed for good, and then closes the channel.
func echoAt(door *network.Door) <-chan struct{} {
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for {
			connection, err := door.Accept()
			if err != nil {
				return
			}
			go func() {
				defer connection.Close()
				io.Copy(connection, connection)
			}()
		}
	}()
	return ended
}

func call(t *testing.T, door *network.Door) net.Conn {
	t.Helper()
	connection, err := net.Dial("tcp", door.Addr().String())
	must.Succeed(t, err)
	t.Cleanup(func() { connection.Close() })
	if !echoes(connection) {
		t.Fatal("the door does not answer")
	}
	return connection
}

func echoes(connection net.Conn) bool {
	connection.Write([]byte{1})
	_, err := connection.Read(make([]byte, 1))
	return err == nil
}

func TestClosingDropsThePhonesAndKeepsTheHost(t *testing.T) {
	var computer networktest.Computer
	door := computer.Door(t)
	ended := echoAt(door)
	host := call(t, door)

	must.Succeed(t, door.SetOpen(true))
	must.Succeed(t, door.SetOpen(true))
	phone := call(t, door)
	must.Succeed(t, door.SetOpen(false))
	if echoes(phone) || !echoes(host) {
		t.Errorf("after closing, the phone is connected: %t, and the host: %t", echoes(phone), echoes(host))
	}
	call(t, door)
	if got := computer.Asked(); !slices.Equal(got, []string{"0.0.0.0", "127.0.0.1"}) {
		t.Errorf("it listened on %q", got)
	}

	door.Close()
	<-ended
	if err := door.SetOpen(true); !errors.Is(err, net.ErrClosed) {
		t.Errorf("opening after the end: %v", err)
	}
}

func TestADoorThatCannotOpenGoesOnServingTheHost(t *testing.T) {
	var computer networktest.Computer
	computer.RefuseToOpen()
	door := computer.Door(t)
	echoAt(door)
	if err := door.SetOpen(true); err == nil || door.IsOpen() {
		t.Errorf("got %v, and open is %t", err, door.IsOpen())
	}
	call(t, door)
}

func TestAChosenAddressStays(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must.Succeed(t, err)
	var computer networktest.Computer
	computer.Connect("wlan0 192.168.1.20")
	door := network.Fixed(listener, computer.Addresses)
	defer door.Close()
	if err := door.SetOpen(true); !errors.Is(err, network.ErrFixed) || len(door.Addresses()) > 0 {
		t.Errorf("got %v and %v", err, door.Addresses())
	}
}

func TestTheRoomsNetworkComesFirst(t *testing.T) {
	var computer networktest.Computer
	computer.Connect("lo 127.0.0.1", "docker0 172.17.0.1", "vEthernet (WSL) 172.20.0.1", "Ethernet 2 192.168.56.1",
		"eth1 169.254.3.3", "eth0 203.0.113.5", "Ethernet 10.0.0.8", "Wi-Fi 2001:db8::1", "Wi-Fi 192.168.1.20")
	door := computer.Door(t)
	must.Succeed(t, door.SetOpen(true))
	var got []string
	for _, address := range door.Addresses() {
		got = append(got, address.IP.String())
	}
	if want := []string{"192.168.1.20", "10.0.0.8", "203.0.113.5", "172.17.0.1", "172.20.0.1", "192.168.56.1"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
