package memory

import "testing"

func TestNoMachineHasRoomForAPetabyte(t *testing.T) {
	if err := RoomForTable(1 << 30); err == nil {
		t.Error("a petabyte fits")
	}
	if err := RoomForTable(32); err != nil {
		t.Errorf("32 MB do not fit: %v", err)
	}
}
