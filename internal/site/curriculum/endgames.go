package curriculum

func endgameChapters() []Chapter { return nil }
