// Dist builds the release archives, from the module's root. "make dist" runs it.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/dist/pack"
)

func main() {
	if err := build(); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func build() (err error) {
	release := pack.Release{Source: ".", Progress: os.Stderr}
	flag.StringVar(&release.Output, "output", "dist", "the folder for the archives")
	flag.StringVar(&release.Version, "version", "", "the release's version; by default, from the tag or commit")
	flag.Parse()
	if release.Targets, err = pack.ParseTargets(flag.Args()); err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return release.Build(ctx)
}
