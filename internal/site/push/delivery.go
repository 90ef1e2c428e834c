package push

import (
	"context"
	"errors"
	"hash/crc32"
	"net/url"
	"strconv"
	"time"

	"github.com/chuhe-xiangqi/chuhe/internal/site/jobs"
	"github.com/chuhe-xiangqi/chuhe/internal/site/notify"
	"github.com/chuhe-xiangqi/chuhe/internal/site/store"
)

// deliveryJob sends a device what it is owed. Its subject is the ID of the device's
// session, and its owner stands for the push service.
const deliveryJob jobs.Kind = "push"

const (
	// These two are for each node.
	deliveriesAtOnce     = 64
	deliveriesPerService = 8

	// readingTime lets a page that is open mark a notice as read before it is pushed.
	readingTime = 2 * time.Second

	// A device waits for firstRetry after a failure, and then twice as long each
	// time. The last of maxAttempts comes nearly three hours after the first.
	firstRetry  = 5 * time.Second
	maxAttempts = 12
)

// QueueNotice is the hook for a new notice. It only writes jobs.
func QueueNotice(ctx context.Context, tx *store.Tx, notice store.NewNotice) error {
	scan := func(row store.Scanner) (d device, err error) {
		err = row.Scan(&d.token, &d.Endpoint)
		return d, err
	}
	devices, err := store.All(ctx, tx, scan, `SELECT t.id, d.endpoint`+devicesOfUser, notice.User)
	if err != nil {
		return err
	}
	for _, d := range devices {
		if err := d.queue(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

// QueueTest sends the user's present session a message that shows that pushes arrive.
func (s *Service) QueueTest(ctx context.Context, user *store.User) error {
	d, err := s.findDevice(ctx, user.Token)
	if errors.Is(err, store.ErrNotFound) {
		return ErrNotSubscribed
	} else if err != nil {
		return err
	}
	return s.db.Write(ctx, func(tx *store.Tx) error {
		// The job is locked before the device, as it is by the worker.
		if err := d.queue(ctx, tx); err != nil {
			return err
		}
		_, err := tx.Exec(ctx, `UPDATE push_devices SET wants_test = TRUE WHERE token_id = ?`, d.token)
		return err
	})
}

func (d device) queue(ctx context.Context, tx *store.Tx) error {
	owner := crc32.ChecksumIEEE([]byte(d.service()))
	return jobs.AddFor(ctx, tx, deliveryJob, d.subject(), int64(owner))
}

func (d device) subject() string { return strconv.FormatInt(d.token, 10) }

// service returns the host of the device's push service.
func (d device) service() string {
	address, err := url.Parse(d.Endpoint)
	if err != nil {
		return ""
	}
	return serviceOf(address)
}

// Worker returns the worker that delivers. If a node dies just as a message is
// accepted, it is sent again, and on the device it replaces its twin.
func (s *Service) Worker() jobs.Worker {
	// A job is dropped only after faults of our own, and the next notice adds it again.
	giveUp := func(context.Context, *store.Tx, string) error { return nil }
	return jobs.Worker{
		Kind:       deliveryJob,
		Do:         s.deliver,
		GiveUp:     giveUp,
		SideBySide: &jobs.SideBySide{InAll: deliveriesAtOnce, PerOwner: deliveriesPerService},
	}
}

// deliver reads the device and the inbox again before each message, since the one
// before may have taken seconds.
func (s *Service) deliver(ctx context.Context, lease *jobs.Lease) error {
	token, err := strconv.ParseInt(lease.Subject, 10, 64)
	if err != nil {
		return err
	}
	for {
		d, err := s.findDevice(ctx, token)
		if errors.Is(err, store.ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if sent, err := s.deliverNext(ctx, lease, d); err != nil || !sent {
			return err
		}
	}
}

func (s *Service) deliverNext(ctx context.Context, lease *jobs.Lease, d device) (sent bool, err error) {
	unread, err := notify.Unread(ctx, s.db, d.user)
	if err != nil {
		return false, err
	}
	now := s.options.Now()
	notice, owed := nextOwed(unread, d.doneThrough, now)
	var m message
	switch ripe := notice.At.Add(readingTime); {
	case d.wantsTest:
		m = testMessage(d.Language)
	case !owed:
		return false, s.forgetFailures(ctx, d)
	case now.Before(ripe):
		return false, jobs.Later{Wait: ripe.Sub(now)}
	default:
		m = noticeMessage(d.Language, notice, unread, now)
	}
	if err := s.finishPayload(ctx, &m.payload, d, unread); err != nil {
		return false, err
	}
	keys, err := s.keys(ctx)
	if err != nil {
		return false, err
	}
	got := s.send(ctx, keys, d.Subscription, m)
	if ctx.Err() != nil {
		return false, ctx.Err()
	}
	return true, s.record(ctx, lease, d, m, got, highestID(unread))
}

// record stores what follows from an answer. It returns jobs.Later if the device must wait.
func (s *Service) record(ctx context.Context, lease *jobs.Lease, d device, m message, got answer, latest int64) error {
	// The browser may have subscribed anew meanwhile, and the answer is not about that.
	change := func(statement string, args ...any) error {
		return lease.Write(ctx, func(tx *store.Tx) error {
			_, err := tx.Exec(ctx, statement+` WHERE token_id = ? AND endpoint = ?`, append(args, d.token, d.Endpoint)...)
			return err
		})
	}
	goOnAfter := func(notice int64) error {
		return change(`UPDATE push_devices SET done_through = ?, failures = 0, wants_test = wants_test AND ?`,
			max(notice, d.doneThrough), !d.wantsTest)
	}

	var err error
	wait := got.pause
	switch {
	case got.outcome == gone:
		return change(`DELETE FROM push_devices`)
	case got.outcome == accepted:
		return goOnAfter(m.notice)
	case got.outcome == refused:
		s.options.Log.Warn("a push was refused", "service", d.service(), "error", got.cause)
		return goOnAfter(m.notice)
	case d.failures+1 >= maxAttempts:
		s.options.Log.Warn("giving up on a device's pushes", "service", d.service(), "error", got.cause)
		err = goOnAfter(latest)
	default:
		if d.failures == 0 {
			s.options.Log.Warn("a push failed, and will be tried again", "service", d.service(), "error", got.cause)
		}
		wait = max(wait, firstRetry<<d.failures)
		err = change(`UPDATE push_devices SET failures = failures + 1`)
	}
	if err != nil {
		return err
	}
	return jobs.Later{Wait: wait}
}

// forgetFailures gives the next notice all its attempts, when those that failed have been read.
func (s *Service) forgetFailures(ctx context.Context, d device) error {
	if d.failures == 0 {
		return nil
	}
	_, err := s.db.Exec(ctx, `UPDATE push_devices SET failures = 0 WHERE token_id = ?`, d.token)
	return err
}
