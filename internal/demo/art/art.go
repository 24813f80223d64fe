// Package art draws the pictures of the sample shop's dishes.
//
// The file pictures/<category>/<name>.svg defines the group <name> around the
// origin of a 480-unit square. All SVG files share one set of ids, so a dish can
// use the tableware and ingredients in parts/, and a set meal can use dishes.
package art

import (
	"bytes"
	"embed"
	"fmt"
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/srwiley/oksvg"
	"github.com/srwiley/rasterx"
)

const (
	maxSize = 4096
	side    = 480

	// oksvg scales stroke widths only under a non-uniform transform, so pictures
	// are drawn taller than they are wide by this invisible factor.
	stretch = 1 + 1e-6
)

//go:embed parts pictures
var files embed.FS

type catalogue struct {
	definitions []byte
	categories  map[string]string // by picture name
}

var loadCatalogue = sync.OnceValue(func() catalogue {
	all := catalogue{categories: map[string]string{}}
	err := fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if category, ok := strings.CutPrefix(path.Dir(file), "pictures/"); ok {
			all.categories[strings.TrimSuffix(entry.Name(), ".svg")] = category
		}
		source, err := files.ReadFile(file)
		all.definitions = append(all.definitions, source...)
		return err
	})
	if err != nil {
		panic(err) // embedded files are always readable
	}
	return all
})

// Names lists the pictures that Render can draw, in alphabetical order.
func Names() []string {
	return slices.Sorted(maps.Keys(loadCatalogue().categories))
}

// Render draws the named picture as an opaque square of 1 to 4096 pixels a side.
// It is safe for concurrent use.
func Render(name string, size int) (image.Image, error) {
	all := loadCatalogue()
	category, ok := all.categories[name]
	if !ok {
		return nil, fmt.Errorf("no picture is named %q", name)
	}
	if size < 1 || size > maxSize {
		return nil, fmt.Errorf("picture size %d is not between 1 and %d", size, maxSize)
	}

	document := fmt.Appendf(nil, `<svg>%s<use href="#backdrop-%s"/><use href="#%s"/></svg>`, all.definitions, category, name)
	icon, err := oksvg.ReadIconStream(bytes.NewReader(document), oksvg.StrictErrorMode)
	if err != nil {
		return nil, fmt.Errorf("read picture %q: %w", name, err)
	}
	centre, scale := float64(size)/2, float64(size)/side
	icon.Transform = rasterx.Identity.Translate(centre, centre).Scale(scale, scale*stretch)

	canvas := image.NewRGBA(image.Rect(0, 0, size, size))
	icon.Draw(rasterx.NewDasher(size, size, rasterx.NewScannerGV(size, size, canvas, canvas.Bounds())), 1)
	return canvas, nil
}
