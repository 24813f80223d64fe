package ticket

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/unicode/norm"
)

// Columns is how many Latin letters fit on a line. Any other character takes two columns.
type Columns int

// The widths of paper.
const (
	Paper58 Columns = 32
	// Paper80Coarse is 80 mm paper in a printer of 180 dots an inch.
	Paper80Coarse Columns = 42
	Paper80       Columns = 48
)

// Enum lists the widths.
func (Columns) Enum() []any { return []any{Paper58, Paper80Coarse, Paper80} }

// Size is the size of a line's type.
type Size string

// The sizes. Tall doubles the height, and Large the width too.
const (
	Normal Size = "normal"
	Tall   Size = "tall"
	Large  Size = "large"
)

// Enum lists the sizes.
func (Size) Enum() []any { return []any{Normal, Tall, Large} }

// Line is one printed line.
type Line struct {
	Text     string `json:"text" doc:"An ASCII character takes one column, and any other two"`
	Size     Size   `json:"size" doc:"tall doubles the height, and large the width too"`
	Bold     bool   `json:"bold"`
	Centered bool   `json:"centered"`
}

var (
	plain    = Line{Size: Normal}
	emphatic = Line{Size: Tall, Bold: true}
	heading  = Line{Size: Large, Centered: true}
)

// paper collects lines. All text reaches it through wrap.
type paper struct {
	columns int
	lines   []Line
}

func (p *paper) add(style Line, text string) {
	style.Text = text
	p.lines = append(p.lines, style)
}

func (p *paper) write(style Line, text string) { p.hang(style, "", text) }

// hang writes text after a label of ours, and keeps its later lines clear of the label.
func (p *paper) hang(style Line, label, text string) {
	room := p.columns
	if style.Size == Large {
		room /= 2
	}
	for _, part := range wrap(text, room-width(label)) {
		p.add(style, label+part)
		label = spaces(width(label))
	}
}

// row writes text on the left, and figures of ours flush right on its first line.
func (p *paper) row(style Line, text, figures string) {
	room := p.columns - len(figures)
	parts := wrap(text, room-1)
	if parts == nil {
		parts = []string{"?"}
	}
	p.add(style, parts[0]+spaces(room-width(parts[0]))+figures)
	for _, part := range parts[1:] {
		p.add(style, part)
	}
}

// section rules off what fill writes, if it writes anything.
func (p *paper) section(fill func()) {
	start := len(p.lines)
	if fill(); len(p.lines) > start {
		p.lines = slices.Insert(p.lines, start, Line{Text: strings.Repeat("-", p.columns), Size: Normal})
	}
}

func spaces(count int) string { return strings.Repeat(" ", count) }

func width(text string) (columns int) {
	for _, r := range text {
		columns += min(utf8.RuneLen(r), 2)
	}
	return columns
}

// wrap makes text printable and breaks it into lines, keeping words and numbers whole where they fit.
func wrap(text string, room int) (lines []string) {
	inWord := func(r rune) bool { return r < utf8.RuneSelf && r != ' ' }
	for rest := []rune(printable(text)); len(rest) > 0; {
		end := 1
		for end < len(rest) && width(string(rest[:end+1])) <= room {
			end++
		}
		start := end
		for start > 0 && end < len(rest) && inWord(rest[end]) && inWord(rest[start-1]) {
			start--
		}
		if start > 0 {
			end = start
		}
		lines = append(lines, strings.TrimSpace(string(rest[:end])))
		rest = []rune(strings.TrimSpace(string(rest[end:])))
	}
	return lines
}

// Feie has no way to escape its tags, and GBK lacks the narrow yuan sign.
var lookalikes = strings.NewReplacer("<", "＜", ">", "＞", "¥", "￥")

// printable leaves one line of what every printer has, which is GBK, and nothing that one obeys.
func printable(text string) string {
	visible := strings.Map(func(r rune) rune {
		bare, _ := utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Mn, unicode.Me):
			return -1
		case r < utf8.RuneSelf || r == '¥' || len(gbk(string(r))) == 2:
			return r
		case bare < utf8.RuneSelf && unicode.IsLetter(bare):
			return bare
		}
		return '?'
	}, text)
	return lookalikes.Replace(strings.Join(strings.Fields(visible), " "))
}

// gbk encodes text, or returns nothing if GBK lacks one of its characters.
func gbk(text string) []byte {
	encoded, _ := simplifiedchinese.GBK.NewEncoder().Bytes([]byte(text))
	return encoded
}
