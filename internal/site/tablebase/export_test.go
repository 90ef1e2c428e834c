package tablebase

// SetFreeSpace pretends that the disk has so many bytes free. Call it before the loop runs.
func (s *Service) SetFreeSpace(bytes func() int64) {
	s.freeSpace = func(string) (int64, bool) { return bytes(), true }
}
