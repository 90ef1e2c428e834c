package server

import (
	"net/http"
	"net/netip"
	"sync"
)

const (
	maxSockets           = 50_000
	maxSocketsPerAddress = 2_000
	maxSocketsPerUser    = 50
)

var errTooManySockets = Refuse(http.StatusTooManyRequests, "problem.too-many-sockets")

// socketCount keeps the open sockets within their limits.
type socketCount struct {
	open sync.WaitGroup

	mu        sync.Mutex
	closed    bool
	total     int
	byAddress map[netip.Prefix]int
	byUser    map[int64]int
}

func (c *socketCount) admit(address netip.Prefix, user int64, limited bool) (release func(), err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	crowded := c.byAddress[address] >= maxSocketsPerAddress || user != 0 && c.byUser[user] >= maxSocketsPerUser
	switch {
	case c.closed:
		return nil, errUnavailable
	case c.total >= maxSockets, limited && crowded:
		return nil, errTooManySockets
	}
	c.add(address, user, 1)
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.add(address, user, -1)
	}, nil
}

func (c *socketCount) add(address netip.Prefix, user int64, change int) {
	if c.byUser == nil {
		c.byAddress, c.byUser = map[netip.Prefix]int{}, map[int64]int{}
	}
	c.open.Add(change)
	c.total += change
	if c.byAddress[address] += change; c.byAddress[address] == 0 {
		delete(c.byAddress, address)
	}
	if c.byUser[user] += change; c.byUser[user] == 0 {
		delete(c.byUser, user)
	}
}

func (c *socketCount) count() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.total
}

func (c *socketCount) refuseNew() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closed = true
}
