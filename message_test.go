package make24

import (
	"errors"
	"testing"
)

func TestParseLanguage(t *testing.T) {
	for text, want := range map[string]Language{"en": English, "en_GB.UTF-8": English, "zh": Chinese, "ZH-cn": Chinese, "zh_CN.UTF-8": Chinese} {
		if got, err := ParseLanguage(text); got != want || err != nil {
			t.Errorf("ParseLanguage(%q) = %v, %v; want %v", text, got, err, want)
		}
	}
	for _, text := range []string{"", "fr", "C", "zhuang", "-zh"} {
		if _, err := ParseLanguage(text); !errors.Is(err, ErrInvalid) {
			t.Errorf("ParseLanguage(%q) gives %v, want ErrInvalid", text, err)
		}
	}
}
