package cli

import (
	"bufio"
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"runtime"

	"github.com/chuhe-xiangqi/chuhe/internal/site/network"
)

// launch is the program started with no arguments, as by a double click. Its
// user chose no address and may not know what a terminal is.
func launch(ctx context.Context, con *console, site *serveCommand) error {
	addresses := []string{site.Listen}
	if os.Getenv("CHUHE_LISTEN") == "" {
		addresses = withSpares(site.Listen)
	}
	if os.Getenv("CHUHE_LOG_LEVEL") == "" {
		site.LogLevel = slog.LevelWarn
	}
	listener, url, err := claimAddress(ctx, addresses)
	if err != nil {
		return err
	}
	if listener == nil {
		fmt.Fprintln(con.out, "Chuhe is already running at", url)
		openBrowser(con, url)
		return nil
	}
	door := launchDoor(listener)
	defer door.Close()
	return site.serve(ctx, con, door, func() {
		fmt.Fprintln(con.out, "Keep this window open while you play. To stop Chuhe, close it or press Ctrl-C.")
		// Some openers last as long as the browser, which should outlive us.
		go openBrowser(con, url)
	})
}

// launchDoor lets the browser open the site to the network, unless an address was chosen.
func launchDoor(listener net.Listener) *network.Door {
	if os.Getenv("CHUHE_LISTEN") != "" {
		return network.Fixed(listener, network.SystemAddresses)
	}
	return network.Switchable(listener, network.SystemAddresses, net.Listen)
}

func openBrowser(con *console, url string) {
	opener := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		opener = exec.Command("open", url)
	case "windows":
		opener = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	if err := opener.Run(); err != nil {
		fmt.Fprintf(con.err, "No browser could be started (%v).\nOpen %s in yours.\n", err, url)
	}
}

// holdWindowOpen lets an error be read on Windows, where a console that a double
// click opened closes with the program.
func holdWindowOpen(con *console) {
	if runtime.GOOS == "windows" && isTerminal(con.in) {
		fmt.Fprintln(con.err, "Press Enter to close this window.")
		bufio.NewScanner(con.in).Scan()
	}
}
