package club

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

const (
	// MaxClubName is in characters.
	MaxClubName = 60

	settingsTopic = "club-settings"
	settingsCheck = 10 * time.Second
)

// ErrClubNameLength refuses a name for the club.
var ErrClubNameLength = fmt.Errorf("a club's name has at most %d characters", MaxClubName)

// Settings are the organiser's choices that pages need all the time.
type Settings struct {
	Name string // may be empty

	// OpenToNetwork is whether a double click lets other devices in.
	OpenToNetwork bool

	// JoinURL is the one that the organiser chose among the computer's addresses, if any.
	JoinURL string
}

type settingsCache struct {
	reading sync.Mutex // keeps an older reading from replacing a newer one
	latest  atomic.Pointer[Settings]
}

// Settings returns what ReadSettings last found, so it works while the database is away.
func (c *Club) Settings() Settings {
	if latest := c.settings.latest.Load(); latest != nil {
		return *latest
	}
	return Settings{}
}

// ReadSettings brings Settings up to date.
func (c *Club) ReadSettings(ctx context.Context) error {
	c.settings.reading.Lock()
	defer c.settings.reading.Unlock()
	values := map[string]string{}
	scan := func(row store.Scanner) (struct{}, error) {
		var name, value string
		err := row.Scan(&name, &value)
		values[name] = value
		return struct{}{}, err
	}
	if _, err := store.All(ctx, c.db, scan, `SELECT name, value FROM club_settings`); err != nil {
		return err
	}
	c.settings.latest.Store(&Settings{
		Name:          values["name"],
		OpenToNetwork: values["network"] == "open",
		JoinURL:       values["join-url"],
	})
	return nil
}

// SettingsLoop follows the changes that other nodes make.
func (c *Club) SettingsLoop() jobs.Loop {
	return jobs.Loop{Name: "reading the club's settings", Task: c.ReadSettings, Every: settingsCheck, Topic: settingsTopic}
}

// SetName names the club, or with "" takes its name away.
func (a *Admin) SetName(ctx context.Context, typed string) error {
	isBlank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	name := strings.Join(strings.FieldsFunc(norm.NFC.String(typed), isBlank), " ")
	if utf8.RuneCountInString(name) > MaxClubName {
		return ErrClubNameLength
	}
	return a.set(ctx, "name", name, "name-club")
}

// SetOpenToNetwork remembers whether a double click lets other devices in.
func (a *Admin) SetOpenToNetwork(ctx context.Context, open bool) error {
	if open {
		return a.set(ctx, "network", "open", "open-network")
	}
	return a.set(ctx, "network", "closed", "close-network")
}

// SetJoinURL remembers which of the computer's addresses to show to the room.
func (a *Admin) SetJoinURL(ctx context.Context, url string) error {
	return a.set(ctx, "join-url", url, "choose-address")
}

// set changes a setting, and logs the action unless that changed nothing.
func (a *Admin) set(ctx context.Context, name, value, action string) error {
	err := a.club.db.Write(ctx, func(tx *store.Tx) error {
		changed, err := tx.Exec(ctx, `INSERT INTO club_settings (name, value) VALUES (?, ?)
			ON CONFLICT (name) DO UPDATE SET value = excluded.value WHERE club_settings.value <> excluded.value`, name, value)
		if err != nil || changed == 0 {
			return err
		}
		tx.Announce(settingsTopic)
		return a.log(ctx, tx, logEntry{action: action})
	})
	if err == nil {
		// The change stands even if this fails, and SettingsLoop will find it.
		_ = a.club.ReadSettings(ctx)
	}
	return err
}
