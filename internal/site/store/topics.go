package store

import (
	"strconv"
	"strings"
	"sync"
)

const (
	// maxMessage bounds one line between nodes.
	maxMessage = 200

	topicPrefix = "t "
	gamePrefix  = "g "
)

// topics knows who on this node waits for what.
type topics struct {
	mu          sync.Mutex
	subscribers map[string]map[*func()]bool
	onGames     func(versions map[string]int64)
}

// Announce wakes the topic's subscribers on every node. A topic is a short
// line such as "lobby" or "user:12". Call it after the write that it reports.
func (db *DB) Announce(topic string) {
	db.wake(topic)
	if db.relay != nil && len(topicPrefix+topic) <= maxMessage {
		db.relay.send(topicPrefix + topic)
	}
}

// Subscribe signals wake, which needs a buffer of one, whenever the topic is
// announced, until cancel is called. A signal only means "look again": signals
// merge, come without cause after a lost connection, and do not cross between
// processes that share an SQLite file.
func (db *DB) Subscribe(topic string, wake chan<- struct{}) (cancel func()) {
	return db.SubscribeFunc(topic, func() {
		select {
		case wake <- struct{}{}:
		default:
		}
	})
}

// SubscribeFunc is Subscribe with a function to call, which must not block or
// use the DB.
func (db *DB) SubscribeFunc(topic string, wake func()) (cancel func()) {
	t := &db.topics
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.subscribers == nil {
		t.subscribers = map[string]map[*func()]bool{}
	}
	if t.subscribers[topic] == nil {
		t.subscribers[topic] = map[*func()]bool{}
	}
	t.subscribers[topic][&wake] = true
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		delete(t.subscribers[topic], &wake)
		if len(t.subscribers[topic]) == 0 {
			delete(t.subscribers, topic)
		}
	}
}

func (db *DB) wake(topic string) {
	if topic == revocationTopic {
		db.revocations.Add(1)
	}
	db.topics.mu.Lock()
	defer db.topics.mu.Unlock()
	signal(db.topics.subscribers[topic])
}

func (db *DB) wakeAll() {
	db.revocations.Add(1)
	db.topics.mu.Lock()
	defer db.topics.mu.Unlock()
	for _, subscribers := range db.topics.subscribers {
		signal(subscribers)
	}
}

func signal(subscribers map[*func()]bool) {
	for wake := range subscribers {
		(*wake)()
	}
}

// AnnounceGame tells the other nodes that a game has reached a version.
func (db *DB) AnnounceGame(id string, version int64) {
	if db.relay != nil {
		db.relay.send(gamePrefix + id + " " + strconv.FormatInt(version, 10))
	}
}

// OnGames sets the function that hears other nodes' AnnounceGame calls, as
// versions by game ID. It must not block.
func (db *DB) OnGames(hear func(versions map[string]int64)) {
	db.topics.mu.Lock()
	defer db.topics.mu.Unlock()
	db.topics.onGames = hear
}

// receive handles a batch from another node.
func (db *DB) receive(messages []string) {
	if messages == nil {
		db.wakeAll()
		return
	}
	versions := make(map[string]int64, len(messages))
	for _, message := range messages {
		if topic, ok := strings.CutPrefix(message, topicPrefix); ok {
			db.wake(topic)
		} else if hint, ok := strings.CutPrefix(message, gamePrefix); ok {
			id, number, _ := strings.Cut(hint, " ")
			version, _ := strconv.ParseInt(number, 10, 64)
			versions[id] = max(versions[id], version)
		}
	}
	db.topics.mu.Lock()
	hear := db.topics.onGames
	db.topics.mu.Unlock()
	if hear != nil && len(versions) > 0 {
		hear(versions)
	}
}
