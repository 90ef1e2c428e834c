package tournament

// WaitingChanges returns how many changes are held back from the database.
func (s *Service) WaitingChanges() int { return s.changing.Waiting() }
