package classapi_test

import (
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/gameapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

var hello = object{"text": "Hello"}

// heard returns why a game's chat is off, and the sides whose messages the reader is shown.
func heard(reader *sitetest.Client, game string) string {
	chat := sitetest.Read[gameapi.Chat](reader.Get(game + "/chat"))
	summary := chat.Off + ":"
	for _, message := range chat.Messages {
		summary += " " + message.Side
	}
	return summary
}

func awaitOff(socket *sitetest.Socket, off string) {
	sitetest.Await(socket, "chat", func(message struct{ Chat gameapi.Chat }) bool { return message.Chat.Off == off })
}

func TestAClassSwitchesOffChatWithStrangers(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		site := nodes[0]
		s, second := openClass(t, site, "Heron"), openClass(t, site, "Stork")
		fox, stranger := s.guest("Fox"), site.Guest()
		second.admit(fox, "Fox")
		game := sitetest.StartGame(fox, stranger, nil)
		socket := fox.At(nodes[1].URL).Dial(game + "/socket")
		fox.Post(game+"/chat", hello).OK()
		stranger.Post(game+"/chat", hello).OK()
		sitetest.Expect(t, "the inbox", notices(fox), "game-chat")

		s.coach.Post(s.path, object{"strangerChat": false}).OK()
		awaitOff(socket, "my-class")
		sitetest.Expect(t, "the pupil's chat", heard(fox, game), "my-class: red")
		sitetest.Expect(t, "the stranger's chat", heard(stranger, game), "opponent: black")
		fox.Post(game+"/chat", hello).Refused(403, "chat-off")
		stranger.Post(game+"/chat", hello).Refused(403, "chat-off")
		sitetest.Expect(t, "both inboxes", notices(fox)+notices(stranger), "")
		site.Guest().Post(game+"/chat", hello).Refused(403, "not-seated")

		for _, friend := range []*sitetest.Client{s.coach, s.guest("Owl"), second.coach, second.guest("Elk")} {
			together := sitetest.StartGame(fox, friend, nil)
			fox.Post(together+"/chat", hello).OK()
			friend.Post(together+"/chat", hello).OK()
			sitetest.Expect(t, "the chat with a friend", heard(fox, together), ": red black")
		}
		s.coach.Post(sitetest.StartGame(s.coach, stranger, nil)+"/chat", hello).OK()

		remove(fox, "/account/classes/"+s.ID).OK()
		awaitOff(socket, "")
		stranger.Post(game+"/chat", hello).OK()
	})
}

func TestNoMessageIsLeftForAPupilToFind(t *testing.T) {
	site := sitetest.New(t)
	s := openClass(t, site, "Heron")
	s.coach.Post(s.path, object{"strangerChat": false}).OK()
	fox, stranger := s.admit(register(site, "Fox"), ""), site.Guest()
	invite := func(host *sitetest.Client) string {
		return "/games/" + host.Post("/games", object{"opponent": "friend", "side": "red"}).Game().ID
	}

	game := invite(stranger)
	stranger.Post(game+"/chat", hello).OK()
	fox.Post(game+"/join", object{}).OK()
	sitetest.Expect(t, "what was written before the pupil sat down", heard(fox, game), "my-class:")

	game = invite(fox)
	socket := fox.Dial(game + "/socket")
	awaitOff(socket, "my-class")
	fox.Post(game+"/chat", hello).Refused(403, "chat-off")
	s.guest("Owl").Post(game+"/join", object{}).OK()
	awaitOff(socket, "")

	asGuest := site.Guest()
	game = sitetest.StartGame(stranger, asGuest, nil)
	stranger.Post(game+"/chat", hello).OK()
	enter(asGuest, "/sessions", "Fox", password)
	sitetest.Expect(t, "what was written before the pupil signed in", heard(fox, game), "my-class:")
	sitetest.Expect(t, "the inbox", notices(fox), "")

	// A pupil's own class is no way round the switch.
	own := &school{site: site}
	fox.Post("/classes", object{"name": "Mine"}).Into(&own.CoachedClass)
	own.admit(stranger, "Stranger").Post(game+"/chat", hello).Refused(403, "chat-off")
}
