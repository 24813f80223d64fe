package text_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/platform/text"
)

func TestCleanKeepsWhatCanBeSeen(t *testing.T) {
	assert.Equal(t, "少辣\n多 葱 👨‍🍳（谢谢）", text.Clean("\uFEFF\u3000少辣\r\n多\t葱 👨‍🍳（谢谢）\x1b\x00\u200B "))
}

func TestPhoneNumbersAsTyped(t *testing.T) {
	for typed, want := range map[string]text.Phone{
		"１３８ 0013 8000": "13800138000", "+86 138-0013-8000": "13800138000", "008613800138000": "13800138000",
		"（0571）8888 0000": "057188880000", "400-123-4567": "4001234567", "+44 20 7946 0000": "+442079460000",
	} {
		var phone text.Phone
		require.NoError(t, phone.UnmarshalText([]byte(typed)))
		assert.Equal(t, want, phone)
		assert.True(t, phone.Whole(), typed)
	}
	for _, phone := range []text.Phone{"", "1380013800", "138001380000", "1380013800x"} {
		assert.False(t, phone.Whole(), phone)
	}
}

func FuzzCleanTextIsValidAndStaysClean(f *testing.F) {
	for _, typed := range []string{"", " \u200B a", "a\x00 ", "\xff\xfe", "\u0085面\n"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		clean := text.Clean(typed)
		assert.True(t, utf8.ValidString(clean))
		assert.Equal(t, clean, text.Clean(clean))
	})
}
