//go:build !unix

package improve

import "time"

// processorTime is the clock's, as if one core were always busy.
func processorTime() time.Duration { return time.Duration(time.Now().UnixNano()) }
