package server

import (
	"errors"
	"net/netip"
	"testing"
)

func TestOneAddressCannotFillTheTemporaryFolder(t *testing.T) {
	room := &newBulk(nil).room
	greedy, other := netip.MustParsePrefix("192.0.2.1/32"), netip.MustParsePrefix("192.0.2.2/32")
	write := func(address netip.Prefix, size int) error {
		s := spool{room: room, address: address}
		defer s.discard()
		_, err := s.Write(make([]byte, size))
		return err
	}
	room.take(greedy, maxSpooledPerAddress)
	if err := write(greedy, spoolMemory+1); !errors.Is(err, errSpoolFull) {
		t.Errorf("past the address's share, a write gave %v", err)
	}
	if err := errors.Join(write(greedy, spoolMemory), write(other, spoolMemory+1)); err != nil {
		t.Error(err)
	}
	if room.give(greedy, maxSpooledPerAddress); room.total != 0 || len(room.byAddress) != 0 {
		t.Errorf("%d bytes are still counted, as %v", room.total, room.byAddress)
	}
}
