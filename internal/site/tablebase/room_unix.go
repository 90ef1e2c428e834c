//go:build linux || darwin

package tablebase

import "syscall"

func freeSpaceIn(dir string) (int64, error) {
	var disk syscall.Statfs_t
	err := syscall.Statfs(dir, &disk)
	return int64(disk.Bavail) * int64(disk.Bsize), err
}
