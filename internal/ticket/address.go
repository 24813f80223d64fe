package ticket

import (
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"

	"kaifan/internal/platform/check"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
)

// The ports of raw printing.
const (
	firstPort = 9100
	lastPort  = 9109
)

var (
	badAddress = errs.Rule("应为店内网络里打印机的地址，如 192.168.1.50；端口可以不写，只能是 9100 到 9109",
		"must be a printer on the shop's own network, such as 192.168.1.50, with no port or one from 9100 to 9109")

	// The last label starts with a letter, which leaves out the numeric spellings of an IP address.
	hostName = regexp.MustCompile(`^([a-z0-9-]+\.)*[a-z][a-z0-9-]*$`)
)

// OnShopNetwork reports whether an address is a printing port on a private network. Loopback,
// link-local and public addresses are not.
func OnShopNetwork(address netip.AddrPort) bool {
	return address.Addr().Unmap().IsPrivate() && isPrintingPort(address.Port())
}

func isPrintingPort(port uint16) bool { return port >= firstPort && port <= lastPort }

// parseAddress spells what was typed as host:port. It refuses an IP address that may not be
// dialled; what a name stands for is known only when dialling.
func parseAddress(typed string, mayDial func(netip.AddrPort) bool) (string, error) {
	typed = strings.ToLower(strings.NewReplacer("。", ".", "｡", ".", " ", "").Replace(text.Narrow(typed)))
	if typed == "" {
		return "", check.Field("address", check.Required)
	}
	host, portText, err := net.SplitHostPort(typed)
	if err != nil {
		host, portText = strings.Trim(typed, "[]"), strconv.Itoa(firstPort)
	}
	port, err := strconv.ParseUint(portText, 10, 16)
	fits := hostName.MatchString(host) && isPrintingPort(uint16(port))
	if ip, err := netip.ParseAddr(host); err == nil {
		fits = mayDial(netip.AddrPortFrom(ip, uint16(port)))
	}
	if err != nil || !fits {
		return "", check.Field("address", badAddress)
	}
	return net.JoinHostPort(host, portText), nil
}
