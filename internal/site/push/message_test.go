package push

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/game"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/text/i18n"
	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

func TestNewsOfALiveGameIsUrgentAndSoonStale(t *testing.T) {
	blitz, daily := game.TimeControl{Initial: 5 * time.Minute}, game.TimeControl{Days: 1}
	for _, test := range []struct {
		kind     notify.Kind
		clock    game.TimeControl
		urgent   bool
		lifetime time.Duration
	}{
		{notify.ChallengeMade, blitz, true, 15 * time.Minute},
		{notify.GameEnded, blitz, false, 72 * time.Hour},
		{notify.GameTurn, daily, false, 72 * time.Hour},
		{notify.GameTimeLow, daily, true, 72 * time.Hour},
	} {
		unread := []notify.Notice{{ID: 1, Event: notify.Event{Kind: test.kind, Subject: "a", At: noon}, Clock: test.clock}}
		m := noticeMessage(i18n.English(), unread[0], unread, noon.Add(time.Minute))
		if m.urgent != test.urgent || m.timeToLive != test.lifetime-time.Minute {
			t.Errorf("%s at %v is urgent: %v, and lives for %v", test.kind, test.clock, m.urgent, m.timeToLive)
		}
		if _, owed := nextOwed(unread, 0, noon.Add(test.lifetime)); owed {
			t.Errorf("%s at %v is sent after its lifetime", test.kind, test.clock)
		}
	}
}

func TestTheLongestMessageFitsItsRecord(t *testing.T) {
	const overhead = 86 + 1 + 16 // the header, the padding's mark and the cipher's tag
	costly := func(length int) string { return strings.Repeat("<", length) }
	notice := notify.Notice{Event: notify.Event{Kind: notify.GameTurn, Subject: strings.Repeat("a", 40)}, OtherName: costly(500)}
	m := noticeMessage(i18n.English(), notice, nil, noon)
	m.payload.Title, m.payload.Language, m.payload.Count = costly(60), "zh-Hant", 99999
	content, err := json.Marshal(m.payload)
	must.Succeed(t, err)
	if len(content)+overhead > recordSize {
		t.Errorf("the message has %d bytes", len(content))
	}
}

func TestRetryAfter(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"120":                           2 * time.Minute,
		"Tue, 01 Jan 2030 12:10:00 GMT": 10 * time.Minute,
		"Tue, 01 Jan 2030 11:00:00 GMT": 0,
		"99999999999999999999999":       longestPause,
		"-5":                            0,
		"soon":                          0,
		"":                              0,
	} {
		if got := retryAfter(header, noon); got != want {
			t.Errorf("%q gave %v, want %v", header, got, want)
		}
	}
}
