package nnue

import (
	_ "embed"
	"sync"
)

// docs/training.md has the recipe for this file.
//
//go:embed network.bin
var embeddedFile []byte

// Embedded returns the network that is built into the program.
var Embedded = sync.OnceValue(func() *Network {
	network, err := decode(embeddedFile)
	if err != nil {
		panic("the built-in network is damaged: " + err.Error())
	}
	return network
})
