package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/chuhe-xiangqi/chuhe/internal/site/app"
	"github.com/chuhe-xiangqi/chuhe/internal/site/network"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/site"
)

const (
	// collectorSlack trades memory for fewer collections, which cause the longest
	// delays of a busy site.
	collectorSlack = 200

	// tightCollectorSlack holds while the site works on a large input, whose memory
	// the usual slack would triple.
	tightCollectorSlack = 40
)

type serveCommand struct {
	Listen string `env:"CHUHE_LISTEN" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen: ${default} is this computer alone, :8080 its whole network."`
	databaseFlag
	EngineThreads uint       `env:"CHUHE_ENGINE_THREADS" placeholder:"N" help:"How many engine searches may run at once. By default, half the processors."`
	TrustedProxy  []string   `env:"CHUHE_TRUSTED_PROXY" placeholder:"ADDRESS" help:"A reverse proxy's address or network, whose X-Forwarded headers are believed."`
	MetricsListen string     `env:"CHUHE_METRICS_LISTEN" placeholder:"HOST:PORT" help:"Serve Prometheus metrics and Go profiles on this private address."`
	LogFormat     string     `env:"CHUHE_LOG_FORMAT" enum:"text,json" default:"text" help:"text or json."`
	LogLevel      slog.Level `env:"CHUHE_LOG_LEVEL" default:"info" help:"debug (every request), info, warn or error."`
	NoRateLimits  bool       `env:"CHUHE_NO_RATE_LIMITS" help:"Lift the limits for each user and address, for load tests."`
	endgameFlags
	engineFlags
	mailFlags
}

func (c *serveCommand) Run(ctx context.Context, con *console) error {
	public, err := listen("--listen", c.Listen)
	if err != nil {
		return err
	}
	defer public.Close()
	return c.serve(ctx, con, network.Fixed(public, network.SystemAddresses), func() {})
}

// serve runs the site until it is interrupted. It calls ready once it has started.
func (c *serveCommand) serve(ctx context.Context, con *console, door *network.Door, ready func()) (err error) {
	ctx, stop := untilInterrupted(ctx)
	defer stop()

	options, err := c.options(con.err)
	if err != nil {
		return err
	}
	if options.App.Mail, err = c.mailOptions(); err != nil {
		return err
	}
	if options.App.Endgames, err = c.endgameOptions(options.App.Log); err != nil {
		return err
	}
	if options.App.ExternalEngines, err = c.openEngines(ctx, options.App.Log); err != nil {
		return err
	}
	options.Door, options.Loopback = door, !door.IsOpen()
	options.App.Now = con.now
	log := options.App.Log
	var metrics net.Listener
	if c.MetricsListen != "" {
		if metrics, err = listen("--metrics-listen", c.MetricsListen); err != nil {
			return err
		}
		defer metrics.Close()
		log.Info("serving metrics", "address", metrics.Addr().String())
	}

	db, err := c.openOrCreate(ctx, log, func(file string) { log.Info("made a new database", "database", file) })
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	s, err := site.New(db, options)
	if err != nil {
		return err
	}
	defer s.Close()
	tuneRuntime(s.CPU.Size())
	if err := s.Start(ctx); err != nil {
		return err
	}

	if door.CanSwitch() && s.Club.Settings().OpenToNetwork {
		if err := door.SetOpen(true); err != nil {
			fmt.Fprintf(con.err, "Chuhe could not be opened to the network again: %v\n", err)
		}
	}
	log.Info("serving", "address", door.Addr().String(), "database", db.Name())
	if s.Mail.IsOn() {
		log.Info("sending email", "server", s.Mail.Server.String(), "from", s.Mail.From.Address, "links", s.Mail.SiteURL)
	}
	printAddresses(con.out, door)
	ready()
	defer log.Info("shutting down")
	return site.Serve(ctx, s, door, metrics)
}

// tuneRuntime leaves alone whatever the environment has set.
func tuneRuntime(engines int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(collectorSlack)
	}
	if os.Getenv("GOMAXPROCS") == "" {
		// Go's scheduler has no priorities, so searches get places of their own in
		// it, and the system decides who runs.
		runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + engines)
	}
}

// tightenCollector is the site's server.Options.SaveMemory.
func tightenCollector() (done func()) {
	usual := debug.SetGCPercent(tightCollectorSlack)
	return func() {
		// The next collection is timed by the last, which must not have counted this input.
		runtime.GC()
		debug.SetGCPercent(usual)
	}
}

func (c *serveCommand) options(logTo io.Writer) (server.Options, error) {
	logOptions := &slog.HandlerOptions{Level: c.LogLevel}
	options := server.Options{
		App: app.Options{
			Log:           slog.New(slog.NewTextHandler(logTo, logOptions)),
			EngineThreads: int(c.EngineThreads),
		},
		NoRateLimits: c.NoRateLimits,
		SaveMemory:   tightenCollector,
	}
	if c.LogFormat == "json" {
		options.App.Log = slog.New(slog.NewJSONHandler(logTo, logOptions))
	}
	for _, text := range c.TrustedProxy {
		network, err := netip.ParsePrefix(text)
		if address, addressErr := netip.ParseAddr(text); addressErr == nil {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return options, usageError{fmt.Errorf("--trusted-proxy: %q is not an address like 127.0.0.1 or a network like 10.0.0.0/8", text)}
		}
		options.TrustedProxies = append(options.TrustedProxies, network)
	}
	return options, nil
}

func listen(flag, address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, usageError{fmt.Errorf("%s: %q is not like 127.0.0.1:8080 or :8080", flag, address)}
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with %s", err, flag)
	}
	return listener, nil
}

// printAddresses says where to point a browser. When the site is open to the
// network, it also gives the addresses that others there can use.
func printAddresses(out io.Writer, door *network.Door) {
	own := siteURL(door.Addr().(*net.TCPAddr))
	fmt.Fprintln(out, "Chuhe is ready at", own)
	for _, address := range door.Addresses() {
		if url := door.URL(address); url != own {
			fmt.Fprintln(out, "Others on your network can use", url)
		}
	}
}

// siteURL names the loopback address for a site that listens on every address.
func siteURL(address *net.TCPAddr) string {
	if address.IP == nil || address.IP.IsUnspecified() {
		address = &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: address.Port}
	}
	return "http://" + address.String()
}
