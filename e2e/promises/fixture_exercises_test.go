package promises

// takesLessons leaves an attempt half done, after a slip and with a hint showing.
func (s *story) takesLessons() {
	const item = "/sets/course/items/facing-two"
	var attempt struct{ Token string }
	s.member.Get(item).Into(&attempt)
	for _, move := range []string{"a4a9", "f0e0"} {
		s.member.Post(item+"/moves", object{"token": attempt.Token, "move": move}).Into(&attempt)
	}
	s.member.Post(item+"/hint", object{"token": attempt.Token}).OK()

	game := s.member.Post("/games", object{"opponent": "computer", "side": "red", "level": 1}).Game().ID
	s.member.Post("/course/progress", object{"done": []string{"chariot-move"}, "game": game}).OK()
	s.reads("member's session", item, "/course/progress")
}
