package memory

import "golang.org/x/sys/windows"

// tryReserving asks for memory and gives it back untouched. Windows refuses what
// it has already promised to other programs.
func tryReserving(bytes uint64) error {
	address, err := windows.VirtualAlloc(0, uintptr(bytes), windows.MEM_RESERVE|windows.MEM_COMMIT, windows.PAGE_READWRITE)
	if err != nil {
		return err
	}
	return windows.VirtualFree(address, 0, windows.MEM_RELEASE)
}
