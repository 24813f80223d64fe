package ticket

import (
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"kaifan/internal/platform/money"
	"kaifan/internal/testkit/property"
)

func TestMain(m *testing.M) {
	property.Seed(200)
	m.Run()
}

func TestAnyTextFitsThePaperAndHoldsNoCommand(t *testing.T) {
	awkward := rapid.SampledFrom([]string{"\x1bp", "\x1dV", "\x10", "<CUT>", "≮", "€", "¥", "é", "ñ", "\n", " ", "😀", "𰻝", "面", "Cola", "\u202e", "\xff"})
	text := rapid.Map(rapid.SliceOfN(rapid.OneOf(awkward, rapid.String()), 0, 12), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		draw := func() string { return text.Draw(t, "text") }
		item := Item{Name: draw(), Choice: draw(), Quantity: rapid.IntRange(1, 999).Draw(t, "quantity"), Amount: money.Fen(rapid.Int64Range(0, 1e11).Draw(t, "amount"))}
		slip := Ticket{Number: 7, Handover: draw(), Shop: draw(), Notes: []Fact{{"备注", draw()}}, Items: []Item{item}}
		columns := rapid.SampledFrom([]Columns{Paper58, Paper80Coarse, Paper80}).Draw(t, "columns")
		priced := false
		for _, line := range slip.Layout(columns) {
			printed, room := gbk(line.Text), int(columns)
			if line.Size == Large {
				room /= 2
			}
			require.Len(t, printed, width(line.Text), "a printer spends a column on each byte of %q", line.Text)
			require.LessOrEqual(t, len(printed), room, line.Text)
			require.NotRegexp(t, `[\x00-\x1f\x7f<>]`, line.Text)
			priced = priced || len(printed) == room && strings.HasSuffix(line.Text, " "+item.Amount.String())
		}
		require.True(t, priced, "the price is flush right")
	})
}

func TestWrappingKeepsWordsAndSpellsWhatAPrinterLacks(t *testing.T) {
	assert.Equal(t, []string{"请打电话", "13800138000", "Jalapeno ￥5", "abcdefghijkl", "mn"}, wrap("请打电话13800138000\r\nJalapeño ¥5 abcdefghijklmn", 12))
}

func TestSizesBecomeEachPrintersCommands(t *testing.T) {
	lines := []Line{{Text: "#1", Size: Large, Centered: true}, {Text: "面", Size: Tall, Bold: true}, {Text: "-", Size: Normal}}
	assert.Equal(t, []string{"<C><B>#1</B></C><BR><L><BOLD>面</BOLD></L><BR>-<BR>"}, encodeFeie(lines))
	assert.Equal(t, "\x1b@\x1c&"+
		"\x1ba\x01\x1bE\x00\x1d!\x11#1\n"+
		"\x1ba\x00\x1bE\x01\x1d!\x01\xc3\xe6\n"+
		"\x1ba\x00\x1bE\x00\x1d!\x00-\n"+
		"\x1bd\x04\x1dVB\x00", string(encodeESCPOS(lines)))
}

func TestOnlyPrintingPortsOnAPrivateNetworkMayBeDialled(t *testing.T) {
	for address, want := range map[string]bool{
		"192.168.1.50:9100": true, "10.0.0.9:9109": true, "172.16.0.1:9101": true, "[fd12::5]:9100": true, "[::ffff:192.168.1.50]:9100": true,
		"192.168.1.50:6379": false, "192.168.1.50:9099": false, "192.168.1.50:9110": false, "172.32.0.1:9100": false,
		"127.0.0.1:9100": false, "[::1]:9100": false, "[::ffff:127.0.0.1]:9100": false, "0.0.0.0:9100": false,
		"169.254.1.1:9100": false, "[fe80::1]:9100": false, "100.64.0.1:9100": false, "203.0.113.5:9100": false,
	} {
		assert.Equal(t, want, OnShopNetwork(netip.MustParseAddrPort(address)), address)
	}
}

func TestAddressesAreReadAsTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"192.168.1.50": "192.168.1.50:9100", " １９２。１６８。１。５０：９１０１ ": "192.168.1.50:9101", "Kitchen.LAN": "kitchen.lan:9100", "fd12::5": "[fd12::5]:9100",
		"": "", "192.168.1": "", "192.168.1.50:80": "", "192.168.1.50:74636": "", "2130706433": "", "http://192.168.1.50": "", "printer:": "", "printer:80": "", "a@printer": "",
	} {
		address, err := parseAddress(typed, OnShopNetwork)
		assert.Equal(t, want, address, typed)
		assert.Equal(t, want == "", err != nil, typed)
	}
}
