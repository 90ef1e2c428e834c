package cli

import (
	"fmt"

	"github.com/chuhe-xiangqi/chuhe/internal/version"
)

type versionCommand struct{}

func (versionCommand) Run(con *console) error {
	_, err := fmt.Fprintln(con.out, version.Line("chuhe"))
	return err
}
