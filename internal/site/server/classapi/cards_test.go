package classapi_test

import (
	"fmt"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/classapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

const cardKey = "the key of the test's cards"

func (s *school) orderCards(key string, order object) *sitetest.Response {
	order["key"] = cardKey + key
	return s.coach.Post(s.path+"/cards", order)
}

func (s *school) replaceCard(key, name string) *sitetest.Response {
	return s.orderCards(key, object{"members": []string{name}})
}

func (s *school) signIn(card clubapi.SignInCard) *sitetest.Client {
	return enter(s.site.Visitor(), "/sessions", card.Name, card.Password)
}

func TestACoachOpensOnlyTheAccountsThatTheyMade(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		s, other, host := openClass(t, site, "Heron"), openClass(t, site, "Stork"), organiser(t, site)
		otter := s.admit(register(site, "Otter"), "")
		s.assignOwn(1)
		order := object{"names": []string{"Fox", "Owl", "Elk", "Yak"}}
		cards := sitetest.Read[clubapi.CardSet](s.orderCards("1", order)).Cards
		sitetest.Expect(t, "an order sent again", sitetest.Read[clubapi.CardSet](s.orderCards("1", order)).Cards[0], cards[0])
		sitetest.Expect(t, "the pupils", s.names(), "Elk, Fox, Otter, Owl, Yak")
		fox := other.admit(s.signIn(cards[0]), "")
		sitetest.Expect(t, "a new pupil's inbox", notices(fox), "homework-started")

		plan := sitetest.Read[clubapi.NamePlan](s.coach.Post(s.path+"/cards/plan", object{"text": "Otter\nFox"})).People
		if plan[0].Member != "" || plan[0].Name != "Otter 2" || plan[1].Member != "Fox" {
			t.Errorf("the plan is %+v", plan)
		}

		s.signIn(cards[1]).Post("/account/password", object{"password": cards[1].Password, "newPassword": password}).OK()
		host.Post("/admin/cards", object{"key": cardKey, "members": []string{"Elk"}}).OK()
		yak := s.signIn(cards[3])
		remove(yak, "/account/classes/"+s.ID).OK()
		for _, name := range []string{"Otter", "Stork", "Heron", "Owl", "Elk", "Yak"} {
			s.replaceCard("2", name).Refused(403, "not-your-card")
		}
		again := sitetest.Read[clubapi.CardSet](s.orderCards("1", order)).Cards
		sitetest.Expect(t, "the cards that the coach can still read", fmt.Sprint(again), fmt.Sprint(cards[:1]))
		s.replaceCard("2", "Crane").Refused(403, "other-admin")
		other.replaceCard("2", "Fox").Refused(403, "not-your-card")
		other.coach.Post(s.path+"/cards", object{"key": cardKey, "members": []string{"Fox"}}).Refused(404, "not-found")
		s.coach.Post("/admin/cards", object{"key": cardKey, "members": []string{"Otter"}}).Refused(403, "admins-only")
		otter.Get("/me").OK()

		host.Post("/admin/registration", object{"open": false}).OK()
		s.orderCards("3", object{"names": []string{"Ibis"}}).Refused(403, "registration-closed")
		for _, key := range []string{"4", "5"} {
			s.signIn(sitetest.Read[clubapi.CardSet](s.replaceCard(key, "Fox")).Cards[0])
		}
		fox.Get("/me").Refused(401, "sign-in")

		hosts := sitetest.Read[classapi.CoachedClass](host.Post("/classes", object{"name": "Friday"}))
		host.Post("/classes/"+hosts.ID+"/cards", object{"key": cardKey + "6", "names": []string{"Ibis"}}).OK()
	})
}
