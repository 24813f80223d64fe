package api_test

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"mime/multipart"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/app"
	"kaifan/internal/httpapi/route"
	"kaifan/internal/testkit/apitest"
)

func upload(owner *Client, prefix string, file []byte) Reply {
	owner.T.Helper()
	return sendFile(owner, "POST "+prefix+"/common/upload", file)
}

func sendFile(owner *Client, operation string, file []byte) Reply {
	owner.T.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, err := form.CreateFormFile("file", "no-extension")
	require.NoError(owner.T, err)
	_, err = part.Write(file)
	require.NoError(owner.T, errors.Join(err, form.Close()))
	return owner.With("Content-Type", form.FormDataContentType()).Do(operation, body.Bytes())
}

func TestPicturesAreCheckedReencodedAndNamedByContent(t *testing.T) {
	const publicURL = "https://shop.example"
	var file bytes.Buffer
	require.NoError(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, image.NewNRGBA(image.Rect(0, 0, 2160, 300))))
	require.Greater(t, file.Len(), 2<<20)
	// A GIF's header is enough to claim 30000 × 30000 pixels.
	enormous := []byte("GIF89a\x30\x75\x30\x75\x00\x00\x00")

	apitest.Each(t, func(t *testing.T, shop *Shop) {
		link := upload(shop.Owner, "/admin", file.Bytes()).Data().String()
		require.Regexp(t, `^https://shop\.example/pictures/[0-9a-f]{32}\.jpg$`, link)
		has(t, upload(shop.Owner, "/api", append(slices.Clone(file.Bytes()), "trailing"...)).Data(), M{"@this": link})
		has(t, shop.OK(at("GET /user/dish/", shop.Owner.AddDish("面", 10, M{"image": link}))), M{"image": link})

		served := shop.AnotherNode().Do("GET " + strings.TrimPrefix(link, publicURL))
		assert.Equal(t, "image/jpeg", served.Header.Get("Content-Type"))
		size, err := jpeg.DecodeConfig(bytes.NewReader(served.Body))
		require.NoError(t, err)
		assert.Equal(t, []int{1080, 150}, []int{size.Width, size.Height})
		shop.Do("GET /pictures/none.jpg").Refused(404, "picture.not_found")

		// The stock console takes any 200 for a picture's URL.
		upload(shop.Owner, "/api", []byte("<svg/>")).Refused(422, "picture.unreadable")
		upload(shop.Owner, "/admin", file.Bytes()[:1000]).Refused(422, "picture.unreadable")
		upload(shop.Owner, "/admin", enormous).Refused(413, "picture.too_large")
		upload(shop.Owner, "/admin", []byte("GIF89a\x01\x00\x30\x75\x00\x00\x00")).Refused(413, "picture.too_large") // 1 × 30000
		upload(shop.Owner, "/admin", make([]byte, route.MaxUpload+1)).Refused(413, "request.too_large")
		shop.Owner.Do("POST /admin/common/upload", M{}).Refused(400, "request.malformed")
	}, func(config *app.Config) { config.PublicURL = publicURL })
}
