package site

import (
	"github.com/chuhe-xiangqi/chuhe/internal/server"
)

// areas are the parts of the site beyond the game API, mounted in this order.
var areas = []func(*server.Server) error{
	// One line each.
}
