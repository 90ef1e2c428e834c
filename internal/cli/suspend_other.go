//go:build !unix

package cli

import (
	"context"

	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// suspendBetweenWrites does nothing, since only Unix has Ctrl-Z.
func suspendBetweenWrites(context.Context, *store.DB) {}
