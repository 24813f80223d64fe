// Package image keeps pictures in SQL: re-encoded, size-capped and named by their content.
package image

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"image"
	"image/color"
	"image/jpeg"
	"time"

	"github.com/disintegration/imaging"
	"github.com/maypok86/otter/v2"
	_ "golang.org/x/image/webp" // imaging registers the other formats.

	"kaifan/internal/platform/clock"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/turns"
)

// Path is where pictures are served.
const Path = "/pictures/"

const (
	maxMegapixels = 25
	// Scaling takes memory for each pixel of a side, so a thin picture can cost more than a square one.
	maxSide    = 20_000
	storedSide = 1080
	quality    = 84
	cacheBytes = 32 << 20
)

// Refusals about pictures.
var (
	ErrNotFound   = errs.New(errs.NotFound, "picture.not_found", "图片不存在", "There is no such picture.")
	ErrUnreadable = errs.New(errs.Invalid, "picture.unreadable", "文件上传失败：请选择完整的 JPG、PNG、WebP 或 GIF 图片", "The file is not a whole JPEG, PNG, WebP or GIF picture.").At("file")
	ErrTooLarge   = errs.New(errs.TooLarge, "picture.too_large", "文件上传失败：图片为 %d×%d，不能超过 %d 百万像素，单边不能超过 %d", "The picture is %d×%d; the limit is %d megapixels, and %d pixels a side.").At("file")
)

type picture struct {
	Name       string        `db:"name"`
	CreateTime clock.Instant `db:"create_time"`
	Content    []byte        `db:"content"`
}

var pictures = db.NewTable[picture]("pictures", ErrNotFound)

// Service stores and serves pictures.
type Service struct {
	db *db.DB
	// read goes through a bounded memory cache.
	read func(ctx context.Context, name string) ([]byte, error)
	// decoding lets one upload at a time hold its pixels in memory.
	decoding turns.Limit
}

// New returns the service.
func New(d *db.DB) *Service {
	recent := otter.Must(&otter.Options[string, []byte]{
		MaximumWeight: cacheBytes,
		Weigher:       func(_ string, content []byte) uint32 { return uint32(len(content)) },
	})
	load := otter.LoaderFunc[string, []byte](func(ctx context.Context, name string) ([]byte, error) {
		stored, err := pictures.One(ctx, d, "name = ?", name)
		return stored.Content, err
	})
	return &Service{db: d, decoding: turns.New(1, 20*time.Second), read: func(ctx context.Context, name string) ([]byte, error) {
		return recent.Get(ctx, name, load)
	}}
}

// Upload stores the picture in a file, upright and without its metadata.
func (s *Service) Upload(ctx context.Context, file []byte) (text.PictureURL, error) {
	size, _, err := image.DecodeConfig(bytes.NewReader(file))
	if err != nil || size.Width == 0 || size.Height == 0 {
		return "", ErrUnreadable
	}
	if int64(size.Width)*int64(size.Height) > maxMegapixels*1e6 || max(size.Width, size.Height) > maxSide {
		return "", ErrTooLarge.With(size.Width, size.Height, maxMegapixels, maxSide)
	}
	if err := s.decoding.Take(ctx); err != nil {
		return "", err
	}
	defer s.decoding.Release()
	decoded, err := imaging.Decode(bytes.NewReader(file), imaging.AutoOrientation(true))
	if err != nil {
		return "", ErrUnreadable
	}
	return s.Store(ctx, decoded)
}

// Store keeps a picture as a JPEG, with white behind what was transparent.
func (s *Service) Store(ctx context.Context, source image.Image) (text.PictureURL, error) {
	fitted := imaging.Fit(source, storedSide, storedSide, imaging.CatmullRom)
	if !fitted.Opaque() {
		fitted = imaging.Overlay(imaging.New(fitted.Rect.Dx(), fitted.Rect.Dy(), color.White), fitted, image.Point{}, 1)
	}
	var encoded bytes.Buffer
	// Opaque pixels are the same premultiplied, which is the form that the encoder reads fastest.
	if err := jpeg.Encode(&encoded, (*image.RGBA)(fitted), &jpeg.Options{Quality: quality}); err != nil {
		return "", err
	}
	hash := sha256.Sum256(encoded.Bytes())
	name := hex.EncodeToString(hash[:16]) + ".jpg"
	return text.PictureURL(Path + name), s.db.InTx(ctx, func(ctx context.Context, tx *db.Tx) error {
		return pictures.Upsert(ctx, tx, []picture{{name, tx.Now(), encoded.Bytes()}}, "name")
	})
}

// JPEG returns the stored bytes of a picture.
func (s *Service) JPEG(ctx context.Context, name string) ([]byte, error) {
	return s.read(context.WithoutCancel(ctx), name)
}
