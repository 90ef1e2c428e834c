package promises

import "time"

// coachesAClass leaves a pupil with a wrong move in their homework.
func (s *story) coachesAClass() {
	var class struct{ ID, Code string }
	s.host.Post("/classes", object{"name": "周二班"}).Into(&class)
	s.member.Post("/account/classes", object{"code": class.Code, "name": "Pháo"}).OK()
	var homework struct{ Exercises string }
	s.host.Post("/classes/"+class.ID+"/homework", object{"set": "course", "due": s.site.Now().Add(7 * 24 * time.Hour)}).Into(&homework)

	item := "/sets/" + homework.Exercises + "/items/facing-two"
	var attempt struct{ Token string }
	s.member.Get(item).Into(&attempt)
	s.member.Post(item+"/moves", object{"token": attempt.Token, "move": "a4a9"}).OK()
	s.reads("member's session", "/classes", item)
}
