package clubapi_test

import (
	"fmt"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chuhe-xiangqi/chuhe/internal/site/server/clubapi"
	"github.com/chuhe-xiangqi/chuhe/internal/site/server/sitetest"
)

const firstKey, secondKey = "the first key of the test", "the second key of the test"

func cardsOf(response *sitetest.Response) []clubapi.SignInCard {
	return sitetest.Read[clubapi.CardSet](response).Cards
}

func TestEveryoneOnAListGetsAFreeName(t *testing.T) {
	site := sitetest.New(t)
	host := newAdmin(t, site, "Heron")
	register(site, "Otter")
	long := strings.Repeat("Pháo ", 7)
	list := "Name\n红马\notter\n红马\n红马 2\nFox, Red (B)\nHeron\n0tter\nGuest\n" + long + "\n" + long
	var got []string
	var names []string
	for _, person := range sitetest.Read[clubapi.NamePlan](host.Post("/admin/cards/plan", object{"text": list})).People {
		got = append(got, strings.TrimRight(fmt.Sprintf("%d %s|%s|%s", person.Line, person.Name, person.Clash, person.Member), "|"))
		names = append(names, person.Name)
	}
	want := []string{
		"2 红马", "3 otter 2|member|Otter", "4 红马 3|repeat", "5 红马 2", "6 Fox Red B", "7 Heron 2|member",
		"8 0tter 3|repeat", "9 Guest 2|taken", "10 Pháo Pháo Pháo Pháo Pháo Pháo", "11 Pháo Pháo Pháo Pháo Pháo Phá 2|repeat",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if cards := cardsOf(host.Post("/admin/cards", object{"key": firstKey, "names": names})); len(cards) != len(want) {
		t.Errorf("the plan made %d cards", len(cards))
	}

	problem := host.Post("/admin/cards/plan", object{"text": "Elk\nYak\tHill"}).Refused(422, "bad-list")
	if !strings.Contains(problem.Detail, "line 2") {
		t.Errorf("the refusal is %q", problem.Detail)
	}
	host.Post("/admin/cards/plan", object{"text": strings.Repeat("Elk\n", 201)}).Refused(422, "bad-list")
}

func TestASetOfCardsIsMadeOnceOrNotAtAll(t *testing.T) {
	sitetest.EachCluster(t, func(t *testing.T, nodes [2]*sitetest.Site) {
		host := newAdmin(t, nodes[0], "Heron")
		problem := host.Post("/admin/cards", object{"key": firstKey, "names": []string{"红马", "HERON"}}).Refused(409, "name-taken")
		if !strings.Contains(problem.Detail, "HERON") {
			t.Errorf("the refusal is %q", problem.Detail)
		}
		host.Post("/admin/cards", object{"key": firstKey, "members": []string{"Heron"}}).Refused(403, "other-admin")
		host.Post("/admin/cards", object{"key": firstKey}).Refused(422, "card-count")

		order := object{"key": firstKey, "names": []string{"红马", "Pháo Đầu"}}
		var sets [2][]clubapi.SignInCard
		var both sync.WaitGroup
		for i, node := range nodes {
			both.Go(func() { sets[i] = cardsOf(host.At(node.URL).Post("/admin/cards", order)) })
		}
		both.Wait()
		if len(sets[0]) != 2 || !slices.Equal(sets[0], sets[1]) || sets[0][0].Password == sets[0][1].Password {
			t.Fatalf("a double tap gave %v", sets)
		}

		card := sets[0][1]
		spaced := card.Password[:3] + " " + card.Password[3:6] + "-" + card.Password[6:]
		pupil := enter(nodes[1].Visitor(), "/sessions", object{"name": "pháo đầu", "password": spaced})
		pupil.Post("/admin/cards", order).Refused(403, "admins-only")
		pupil.Post("/pages/cards", object{"keys": []string{firstKey}}).Refused(403, "admins-only")
	})
}

func TestANewCardEndsTheOld(t *testing.T) {
	sitetest.Each(t, func(t *testing.T, site *sitetest.Site) {
		host := newAdmin(t, site, "Heron")
		order := object{"key": firstKey, "names": []string{"Elk", "Yak"}}
		first := cardsOf(host.Post("/admin/cards", order))
		lost := object{"name": "Elk", "password": first[0].Password}
		finder := enter(site.Visitor(), "/sessions", lost)

		second := cardsOf(host.Post("/admin/cards", object{"key": secondKey, "members": []string{"elk", "ELK"}}))
		finder.Get("/account/tokens").Refused(401, "sign-in")
		if again := cardsOf(host.Post("/admin/cards", order)); len(second) != 1 || !slices.Equal(again, first[1:]) {
			t.Errorf("the new set is %v, and the old one %v", second, again)
		}
		site.Visitor().Post("/sessions", lost).Refused(403, "wrong-credentials")

		owner := enter(site.Visitor(), "/sessions", object{"name": "Elk", "password": second[0].Password})
		owner.Post("/account/deletion", object{"password": second[0].Password}).OK()
		if left := cardsOf(host.Post("/admin/cards", object{"key": secondKey, "members": []string{"Elk"}})); len(left) > 0 {
			t.Errorf("a deleted account has the card %v", left)
		}
	})
}

func TestACardLeadsToTheAddressThatTheOrganiserUses(t *testing.T) {
	site := sitetest.New(t)
	body := strings.NewReader(`{"key": "` + firstKey + `", "names": ["红 马"]}`)
	request := httptest.NewRequest("POST", "https://club.example/api/v1/admin/cards", body)
	request.Header.Set("Authorization", "Bearer "+newAdmin(t, site, "Heron").Token)
	got := answer(site, "192.0.2.7:50000", request).Body.String()
	if !regexp.MustCompile(`"https://club.example/card#n=%E7%BA%A2\+%E9%A9%AC&p=\d{9}"`).MatchString(got) {
		t.Errorf("got %s", got)
	}
}
