package class

import (
	"errors"
	"testing"
)

func TestACodeIsReadAsChildrenTypeIt(t *testing.T) {
	for _, typed := range []string{
		"10234051", "1023 4051", " 1023-4051\n", "1023–4051.", "10 23 40 51", "１０２３　４０５１", "１０２３ー４０５１",
		"lO23 4o5I", "“1023 4051”", "1023\u00a04051", "\ufeff1023\u200b4051", "1023,4051",
		"https://club.example/join/10234051", "192.168.1.5:8080/join/10234051/?lang=et",
	} {
		if code, err := ReadCode(typed); code != "10234051" || err != nil {
			t.Errorf("%q is read as %q, %v", typed, code, err)
		}
	}
	for _, typed := range []string{"", "1023405", "102340511", "1023 405x", "10x34051", "一〇二三四〇五一", "1023405\xff", "https://club.example/"} {
		if code, err := ReadCode(typed); !errors.Is(err, ErrCodeShape) {
			t.Errorf("%q is read as %q, %v", typed, code, err)
		}
	}
}
