//go:build !amd64 || purego

package train

var (
	sumRows   = sumRowsPlain
	addToRows = addToRowsPlain
	forward   = forwardPlain
	backward  = backwardPlain
)
