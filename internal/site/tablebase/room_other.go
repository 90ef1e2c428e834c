//go:build !linux && !darwin && !windows

package tablebase

import "errors"

func freeSpaceIn(string) (int64, error) { return 0, errors.ErrUnsupported }
