// Package text tidies what people type.
package text

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Clean drops control characters other than line breaks, and the space around the text.
func Clean(typed string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && unicode.IsControl(r), r == '\uFEFF', r == '\u200B':
			return -1
		}
		return r
	}, typed))
}

// Narrow cleans text that stands for a number, date or code, and folds its full-width characters.
func Narrow(typed string) string { return Clean(width.Fold.String(typed)) }

// Secret is text that is taken exactly as typed, such as a password.
type Secret string

// UnmarshalText keeps every byte.
func (s *Secret) UnmarshalText(typed []byte) error {
	*s = Secret(typed)
	return nil
}

// Code is an identifier in which width and letter case do not matter. It is kept in lower case.
type Code string

// UnmarshalText folds width and case.
func (c *Code) UnmarshalText(typed []byte) error {
	*c = Code(strings.ToLower(Narrow(string(typed))))
	return nil
}

// TailLength is how many digits people quote from the end of a phone or order number.
const TailLength = 4

// Phone is a phone number, or part of one, without separators or China's country code.
type Phone string

var (
	phoneSeparators = strings.NewReplacer(" ", "", "-", "", "(", "", ")", "")
	chinaPrefix     = regexp.MustCompile(`^(?:\+86|0086|86)(1\d{10})$`)
	wholePhone      = regexp.MustCompile(`^(1\d{10}|0\d{9,11}|[48]00\d{7}|\+[1-9]\d{7,14})$`)
)

// UnmarshalText drops what people put between the digits.
func (p *Phone) UnmarshalText(typed []byte) error {
	*p = Phone(chinaPrefix.ReplaceAllString(phoneSeparators.Replace(Narrow(string(typed))), "$1"))
	return nil
}

// Whole reports whether p is a mainland mobile, landline or service number, or an international one.
func (p Phone) Whole() bool { return wholePhone.MatchString(string(p)) }

// PictureURL is where a picture is. Our own are stored root-relative and sent under the public URL.
type PictureURL string
