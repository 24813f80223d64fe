package ticket

import (
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
)

const (
	feieURL = "https://api.feieyun.cn/Api/Open/"
	// feieLimit is the most bytes in one message. We count UTF-8, which is never shorter than GBK.
	feieLimit    = 5000
	feieGoesOn   = "<C>（接上张）</C><BR>"
	feieMaxReply = 64 << 10
)

var (
	errFeieAway    = failure("feie_away", "连不上飞鹅云", "Feie's service cannot be reached.")
	errFeieRefused = failure("feie_refused", "飞鹅云拒绝了请求，请核对账号、UKEY 和编号（%d：%.80s）", "Feie refused. Check the account, UKEY and SN (%d: %.80s).")
	errFeieOffline = failure("offline", "离线，请检查电源和网络", "It is offline. Check its power and network.")
	errFeieFaulty  = failure("faulty", "状态异常，多半是缺纸", "It reports a fault, most often a lack of paper.")

	feieSizes = map[Size]string{Tall: "L", Large: "B"}

	feieClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
)

// encodeFeie writes lines in Feie's tags, as one message or, for a very long order, several.
func encodeFeie(lines []Line) []string {
	messages := []string{""}
	for _, line := range lines {
		tagged := line.Text
		enclose := func(tag string, wanted bool) {
			if wanted {
				tagged = "<" + tag + ">" + tagged + "</" + tag + ">"
			}
		}
		enclose("BOLD", line.Bold)
		enclose(feieSizes[line.Size], line.Size != Normal)
		enclose("C", line.Centered)
		tagged += "<BR>"
		if len(messages[len(messages)-1])+len(tagged) > feieLimit {
			messages = append(messages, feieGoesOn)
		}
		messages[len(messages)-1] += tagged
	}
	return messages
}

// sendFeie is the sender for a cloud printer. Feie would queue a ticket for a printer that is
// offline, and nobody would know, so it waits here instead.
func (s *Service) sendFeie(ctx context.Context, p Printer, lines []Line, mayPrint func(bool) error) error {
	state, err := s.callFeie(ctx, p, url.Values{"apiname": {"Open_queryPrinterStatus"}})
	switch {
	case err != nil:
		return err
	case strings.Contains(state, "离线"):
		return errFeieOffline
	case strings.Contains(state, "不正常"):
		return errFeieFaulty
	}
	if err := mayPrint(true); err != nil {
		return err
	}
	for i, message := range encodeFeie(lines) {
		if _, err := s.callFeie(ctx, p, url.Values{"apiname": {"Open_printMsg"}, "content": {message}, "times": {"1"}}); err != nil {
			if i == 0 && errors.Is(err, errFeieRefused) {
				return errors.Join(err, mayPrint(false))
			}
			return err
		}
	}
	return nil
}

// callFeie signs and posts a form, and returns the reply's data if that is text.
func (s *Service) callFeie(ctx context.Context, p Printer, form url.Values) (string, error) {
	now := strconv.FormatInt(int64(s.db.Now())/1000, 10)
	signature := fmt.Sprintf("%x", sha1.Sum([]byte(p.User+p.Key+now)))
	form["user"], form["stime"], form["sig"], form["sn"] = []string{p.User}, []string{now}, []string{signature}, []string{p.Serial}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.reach.FeieURL, strings.NewReader(form.Encode()))
	if err != nil {
		return "", err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := feieClient.Do(request)
	if err != nil {
		return "", errFeieAway.Wrap(err)
	}
	defer response.Body.Close()
	var reply struct {
		Code    *int   `json:"ret"`
		Message string `json:"msg"`
		Data    any    `json:"data"`
	}
	if err := json.UnmarshalRead(io.LimitReader(response.Body, feieMaxReply), &reply); err != nil || reply.Code == nil {
		return "", errFeieAway.Wrap(fmt.Errorf("an unreadable reply with status %d", response.StatusCode))
	}
	if *reply.Code != 0 {
		// A signature is as good as the key until it is stale.
		return "", errFeieRefused.With(*reply.Code, strings.NewReplacer(signature, "…", p.Key, "…").Replace(reply.Message))
	}
	data, _ := reply.Data.(string)
	return data, nil
}
