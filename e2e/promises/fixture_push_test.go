package promises

import (
	"crypto/ecdh"
	"crypto/rand"
	"encoding/base64"
	"net/http"

	"github.com/chuhe-xiangqi/chuhe/internal/tools/must"
)

// asksForPushes uses a member who never gets a notice, so that nothing is ever sent.
func (s *story) asksForPushes() {
	subscriber, _ := s.register("TestSubscriber")
	key, err := ecdh.P256().GenerateKey(rand.Reader)
	must.Succeed(s.t, err)
	encode := base64.RawURLEncoding.EncodeToString
	keys := object{"p256dh": encode(key.PublicKey().Bytes()), "auth": encode([]byte("sixteen letters!"))}
	subscriber.Get("/push").OK()
	subscriber.Do(http.MethodPut, "/push", object{"endpoint": "https://push.invalid/fixture", "keys": keys}).OK()
	s.Tokens["subscriber"] = subscriber.Token
	s.reads("subscriber", "/push")
}
