//go:build !amd64 || purego

package train

var (
	addRows    = addRowsPlain
	addToRows  = addToRowsPlain
	addScaled  = addScaledPlain
	activate   = activatePlain
	deactivate = deactivatePlain
	dot        = dotPlain
	step       = stepPlain
)
