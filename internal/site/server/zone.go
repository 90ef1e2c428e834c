package server

import (
	"time"
	_ "time/tzdata" // Windows and small containers have no zones of their own

	"github.com/danielgtaylor/huma/v2"
)

// ZoneOption documents the query parameter that Visitor.Zone reads.
type ZoneOption struct {
	Zone string `query:"zone" maxLength:"64" doc:"Your time zone, such as Asia/Tokyo; otherwise the cookie zone, or the server's"`
}

// Resolve refuses a zone that does not exist.
func (o ZoneOption) Resolve(huma.Context) []error {
	if _, err := time.LoadLocation(o.Zone); err != nil {
		return []error{&huma.ErrorDetail{Location: "query.zone", Message: "expected a time zone such as Asia/Tokyo", Value: o.Zone}}
	}
	return nil
}

// Zone returns the visitor's time zone, or the server's if they have named none.
func (v *Visitor) Zone() *time.Location {
	if zone, err := time.LoadLocation(v.zone); err == nil && v.zone != "" {
		return zone
	}
	return time.Local
}
