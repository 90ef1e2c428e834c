package nnue

// Embedded returns the network that is built into the program, if there is one.
func Embedded() *Network { return nil }
