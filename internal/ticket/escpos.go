package ticket

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"syscall"
	"time"
)

const (
	dialTime   = 4 * time.Second
	answerTime = time.Second

	askPaper     = "\x10\x04\x04"
	resetChinese = "\x1b@\x1c&"
	setAlignment = "\x1ba"
	setBold      = "\x1bE"
	setSize      = "\x1d!"
	feedAndCut   = "\x1bd\x04\x1dVB\x00"

	// Four bits of a status byte never vary.
	fixedBits  = 0b1001_0011
	fixedValue = 0b0001_0010
	paperEnded = 0b0110_0000
)

var (
	errOffLimits   = failure("off_limits", "该地址不是店内网络里的打印端口", "Its address is not a printing port on the shop's network.")
	errUnreachable = failure("unreachable", "连不上，请检查电源和网线", "It cannot be reached. Check its power and network cable.")
	errNotPrinter  = failure("not_a_printer", "该地址上的设备不是小票打印机", "What answers at its address is not a receipt printer.")
	errNoPaper     = failure("no_paper", "缺纸", "It is out of paper.")

	sizeCodes = map[Size]byte{Normal: 0x00, Tall: 0x01, Large: 0x11}
	switches  = map[bool]byte{true: 1}
)

func encodeESCPOS(lines []Line) []byte {
	out := bytes.NewBufferString(resetChinese)
	for _, line := range lines {
		out.Write(append([]byte(setAlignment), switches[line.Centered]))
		out.Write(append([]byte(setBold), switches[line.Bold]))
		out.Write(append([]byte(setSize), sizeCodes[line.Size]))
		out.Write(append(gbk(line.Text), '\n'))
	}
	out.WriteString(feedAndCut)
	return out.Bytes()
}

// sendESCPOS is the sender for a printer on the shop's network.
func (s *Service) sendESCPOS(ctx context.Context, p Printer, lines []Line, mayPrint func(bool) error) error {
	// The check is made on each resolved address, so a name cannot be pointed elsewhere later.
	dialer := net.Dialer{Timeout: dialTime, Control: func(_, resolved string, _ syscall.RawConn) error {
		if address, err := netip.ParseAddrPort(resolved); err != nil || !s.reach.MayDial(address) {
			return errOffLimits
		}
		return nil
	}}
	conn, err := dialer.DialContext(ctx, "tcp", p.Address)
	if errors.Is(err, errOffLimits) {
		return err
	}
	if err != nil {
		return errUnreachable.Wrap(err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if err := checkReady(conn); err != nil {
		return err
	}
	if err := mayPrint(true); err != nil {
		return err
	}
	if _, err := conn.Write(encodeESCPOS(lines)); err != nil {
		return errUnreachable.Wrap(err)
	}
	linger(conn.(*net.TCPConn))
	return nil
}

// checkReady asks for the paper's state. Some printers never answer, so silence is followed by a
// line feed, which costs a printer one line of paper and makes a server of a text protocol speak.
func checkReady(conn net.Conn) error {
	for _, question := range []string{askPaper, "\n"} {
		_, err := io.WriteString(conn, question)
		if err = errors.Join(err, awaitAnswer(conn)); err != nil {
			return errUnreachable.Wrap(err)
		}
		var answer [2]byte
		length, err := conn.Read(answer[:])
		switch {
		case errors.Is(err, os.ErrDeadlineExceeded):
			continue
		case err != nil:
			return errUnreachable.Wrap(err)
		case length > 1 || answer[0]&fixedBits != fixedValue:
			return errNotPrinter
		case answer[0]&paperEnded != 0:
			return errNoPaper
		}
		break
	}
	return nil
}

// linger lets the printer take what was written before the connection closes. How it hangs up says
// nothing: small network stacks reset a connection that they have read to the end.
func linger(conn *net.TCPConn) {
	if errors.Join(conn.CloseWrite(), awaitAnswer(conn)) == nil {
		_, _ = io.Copy(io.Discard, conn)
	}
}

func awaitAnswer(conn net.Conn) error {
	return conn.SetReadDeadline(time.Now().Add(answerTime)) //nolint:forbidigo // A socket keeps real time.
}
