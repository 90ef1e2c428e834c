package curriculum

func openingChapters() []Chapter { return nil }
