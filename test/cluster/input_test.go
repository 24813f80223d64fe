package cluster_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/api"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/platform/text"
	"kaifan/internal/testkit/apitest"
	"kaifan/internal/testkit/nodes"
	"kaifan/internal/testkit/servers"
)

const (
	memoryCap = 1 << 30
	submit    = "POST /user/order/submit"
)

// operation is a route as the OpenAPI file describes it.
type operation struct {
	*openapi3.Operation
	method, path string
}

func (o operation) String() string { return o.method + " " + o.path }

// turn has diners order before the merchant's routes upset the shop, and leaves deleting and logging out to the last.
func (o operation) turn() int {
	switch {
	case strings.HasSuffix(o.path, "/logout"):
		return 3
	case o.method == http.MethodDelete:
		return 2
	case strings.HasPrefix(o.path, "/admin"):
		return 1
	}
	return 0
}

func (o operation) content(mediaType string) *openapi3.Schema {
	if o.RequestBody == nil || o.RequestBody.Value.Content[mediaType] == nil {
		return nil
	}
	return o.RequestBody.Value.Content[mediaType].Schema.Value
}

func operations(t *testing.T) (all []operation) {
	document, err := openapi3.NewLoader().LoadFromData(api.OpenAPI)
	require.NoError(t, err)
	for path, item := range document.Paths.Map() {
		for method, described := range item.Operations() {
			all = append(all, operation{described, method, path})
		}
	}
	slices.SortFunc(all, func(a, b operation) int {
		return cmp.Or(cmp.Compare(a.turn(), b.turn()), strings.Compare(a.String(), b.String()))
	})
	return all
}

// TestDrillOfHostileInput is sent only to demos, which connect to no printer or vendor.
func TestDrillOfHostileInput(t *testing.T) {
	t.Parallel()
	files := hostileFiles(t)
	for name, storage := range apitest.Storages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			node := nodes.New(t, nodes.Options{MySQL: storage(t).MySQL, Args: unlimited()})
			servers.Check(t, node.LimitMemory(memoryCap))
			p, all := newProber(t, node), operations(t)
			p.takesEven = name == "mysql"
			for _, o := range all {
				p.probe(o, files)
			}
			for _, write := range []string{submit, "PUT /user/addressBook", "PUT /admin/dish", "PUT /admin/setmeal", "PUT /admin/employee", "PUT /admin/shop/settings"} {
				assert.Greater(t, p.accepted[write], 5, "probes that reached the database through %s", write)
			}
			long := visitor(t, node).With("Cookie", strings.Repeat("a", 100_000)).Do("GET /healthz")
			assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge, long.Status)
			assert.NotRegexp(t, `"level":"ERROR"|panic`, node.Log())
			report, err := node.Run("audit")
			assert.NoError(t, err, "%s", report)
			peak, err := node.PeakMemory()
			require.NoError(t, err)
			t.Logf("%d requests to %d routes; peak memory %d MB", p.sent, len(all), peak>>20)
		})
	}
}

// prober sends each route requests that are plausible but for one thing.
type prober struct {
	t            *testing.T
	staff, diner *client
	dish         int64
	// known gives the routes under a path the ids that are not 1.
	known    map[string]M
	dice     *rand.Rand
	sent     int
	accepted map[string]int
	// In a reduced run each probe goes to one database only. takesEven says which half is this one's.
	takesEven bool
}

func newProber(t *testing.T, node *nodes.Node) *prober {
	owner, diner := logInOwner(t, node), visitor(t, node).Diner("alice")
	dish := owner.AddDish("面", 10)
	order := diner.Pay(diner.Order(dish, M{"mode": "delivery", "addressBookId": diner.AddAddress()}), 1)
	owner.OK("PUT /admin/shop/settings", M{"maxOpenOrders": 1000})
	sale, meal := openSale(owner, dish), owner.OK("GET /user/menu").Get("setmeals.0")
	return &prober{
		t: t, staff: owner.Hire("owner"), diner: diner, dish: dish, dice: rand.New(rand.NewPCG(1, 1)), accepted: map[string]int{},
		known: map[string]M{
			"/admin/setmeal": {"id": meal.Get("id").Int(), "categoryId": meal.Get("categoryId").Int()},
			"/user/order/":   {"orderNumber": order.Number},
			"/user/seckill/": {"id": sale, "path": diner.OK(fmt.Sprintf("POST /user/seckill/%d/exposer", sale)).Get("path").Str},
		},
	}
}

// request is one call of an operation, ready to be spoiled.
type request struct {
	operation
	caller     *client
	parameters map[string]string
	body       M
}

func (p *prober) plausible(o operation) request {
	r, known := request{operation: o, caller: p.diner, parameters: map[string]string{}, body: M{}}, M{}
	if strings.HasPrefix(o.path, "/admin") {
		r.caller = p.staff
	}
	for prefix, values := range p.known {
		if strings.HasPrefix(o.path, prefix) {
			known = values
		}
	}
	for _, ref := range o.Parameters {
		if parameter := ref.Value; parameter.Required {
			r.parameters[parameter.Name] = fmt.Sprint(cmp.Or(known[parameter.Name], plausible(parameter.Schema.Value)))
		}
	}
	if schema := o.content("application/json"); schema != nil {
		r.body = plausible(schema).(M)
		maps.Copy(r.body, known)
	}
	return r
}

// send sends the request, with other content if there is any.
func (p *prober) send(r request, spoiled string, content ...any) apitest.Reply {
	p.t.Helper()
	if r.String() == submit {
		p.diner.OK("POST /user/shoppingCart/add", M{"dishId": p.dish})
	}
	caller, path, query := r.caller, r.path, url.Values{}
	for _, ref := range r.Parameters {
		switch typed, given := r.parameters[ref.Value.Name]; {
		case ref.Value.In == "path":
			path = strings.Replace(path, "{"+ref.Value.Name+"}", url.PathEscape(strings.ReplaceAll(cmp.Or(typed, " "), "/", `\`)), 1)
		case ref.Value.In == "header" && given:
			caller = caller.With(ref.Value.Name, text.Clean(strings.ReplaceAll(typed, "\n", ""))) // HTTP has no way to carry the rest.
		case given:
			query.Set(ref.Value.Name, typed)
		}
	}
	reply, err := caller.Try(r.method+" "+path+"?"+query.Encode(), append(content, r.body)...)
	require.NoError(p.t, err, "%s with %s", r.operation, spoiled)
	what := fmt.Sprintf("%s with %s: %.200s", r.operation, spoiled, reply.Body)
	assert.Less(p.t, reply.Status, http.StatusInternalServerError, what)
	switch reply.Get("error").Str {
	case "request.invalid":
		assert.NotEmpty(p.t, reply.Get("field").Str, what)
		assert.Contains(p.t, reply.Get("msg").Str, reply.Get("field").Str, what)
	case "auth.login_needed", "request.too_fast":
		assert.Contains(p.t, r.path, "logout", "the probe stopped at the door: %s", what)
	}
	if p.sent++; reply.Succeeded() {
		p.accepted[r.String()]++
	}
	return reply
}

// spoiler puts a bad value in one input of a request.
type spoiler struct {
	input  string
	probes []probe
	set    func(request, any)
}

func spoilersOf(o operation) (spoilers []spoiler) {
	for _, ref := range o.Parameters {
		name := ref.Value.Name
		probes := textProbes(name, ref.Value.Schema.Value)
		if ref.Value.In != "header" {
			probes = append(probes, probe{"\xff", true}, probe{value: strings.Repeat("1,", 10_000)})
		}
		spoilers = append(spoilers, spoiler{name, probes, func(r request, value any) { r.parameters[name] = value.(string) }})
	}
	if schema := o.content("application/json"); schema != nil {
		for _, f := range fieldsOf(schema) {
			spoilers = append(spoilers, spoiler{f.path, fieldProbes(f.name, f.schema), func(r request, value any) { f.set(r.body, value) }})
		}
	}
	return spoilers
}

func (p *prober) probe(o operation, files map[string][]byte) {
	odd := p.plausible(o)
	for _, header := range []string{"Accept-Language", "Accept-Encoding", "If-None-Match", "Cookie", "Content-Type", "X-Forwarded-For"} {
		odd.caller = odd.caller.With(header, strings.Repeat("en;q=1e9,\xff\"=", 1+p.dice.IntN(40)))
	}
	p.send(odd, "odd headers")
	spoilers := spoilersOf(o)
	for i, s := range spoilers {
		for j, bad := range s.probes {
			if sized(((i+j)%2 == 0) != p.takesEven, false) {
				continue
			}
			r, spoiled := p.plausible(o), fmt.Sprintf("%s = %.30q", s.input, brief(bad.value))
			s.set(r, bad.value)
			// A flash sale's path is checked before anything is read.
			if reply := p.send(r, spoiled); bad.mustRefuse && reply.Get("error").Str != "seckill.bad_path" {
				assert.True(p.t, reply.Status == http.StatusUnprocessableEntity && strings.HasPrefix(reply.Get("field").Str, s.input),
					"%s with %s: %.200s", o, spoiled, reply.Body)
			}
		}
	}
	p.spoilSeveral(o, spoilers)
	if o.content("application/json") != nil {
		p.spoilBody(o)
	}
	if upload := o.content("multipart/form-data"); upload != nil {
		p.spoilUpload(o, upload.Required[0], files)
	}
}

func brief(value any) string {
	if typed, ok := value.(string); ok {
		return typed
	}
	encoded, _ := json.Marshal(value) // Every probe can be encoded.
	return string(encoded)
}

// spoilSeveral finds what only a combination breaks, such as the two ends of a range.
func (p *prober) spoilSeveral(o operation, spoilers []spoiler) {
	for range (len(spoilers) - 1) * sized(1, 40) {
		r, spoiled := p.plausible(o), ""
		for range 2 + p.dice.IntN(2) {
			s := spoilers[p.dice.IntN(len(spoilers))]
			if bad := s.probes[p.dice.IntN(len(s.probes))]; !bad.mustRefuse && len(brief(bad.value)) < 10_000 {
				s.set(r, bad.value)
				spoiled += fmt.Sprintf("%s = %.30q ", s.input, brief(bad.value))
			}
		}
		p.send(r, spoiled)
	}
}

func (p *prober) spoilBody(o operation) {
	for _, malformed := range []string{`{"id":`, `[]`, `"text"`, "{\"x\":\"\xff\"}", `{"x":"\ud800"}`, `{"x":1,"x":1}`, `{"x":` + strings.Repeat("[", 20_000)} {
		p.send(p.plausible(o), "a malformed body", malformed).Refused(http.StatusBadRequest, "request.malformed")
	}
	p.send(p.plausible(o), "a vast body", strings.Repeat(" ", route.MaxBody+1)).Refused(http.StatusRequestEntityTooLarge, "request.too_large")
}

func (p *prober) spoilUpload(o operation, name string, files map[string][]byte) {
	r := p.plausible(o)
	p.send(r, "JSON for a file").Refused(http.StatusBadRequest, "request.malformed")
	r.caller = r.caller.With("Content-Type", formType)
	whole := form(name, []byte("content"))
	for what, malformed := range map[string][]byte{
		"another part": form("other", nil), "half a form": whole[:len(whole)/2], "no end": whole[:len(whole)-8],
		"endless parts":   bytes.Repeat([]byte("--"+boundary+"\r\n\r\n\r\n"), 50_000),
		"endless headers": append([]byte("--"+boundary+"\r\n"), bytes.Repeat([]byte("a: b\r\n"), 20_000)...),
	} {
		assert.False(p.t, p.send(r, what, malformed).Succeeded(), what)
	}
	p.send(r, "a vast file", form(name, make([]byte, route.MaxUpload+1))).Refused(http.StatusRequestEntityTooLarge, "request.too_large")
	for what, file := range files {
		p.send(r, what, form(name, file))
	}
}
