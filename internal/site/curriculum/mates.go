package curriculum

func mateChapters() []Chapter { return nil }
