package art_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"kaifan/internal/demo/art"
)

func TestEveryPictureIsOpaqueDetailedAndItsOwn(t *testing.T) {
	const size = 90
	require.NotEmpty(t, art.Names())
	drawn := map[[size][size]color.Color]string{}
	for _, name := range art.Names() {
		picture, err := art.Render(name, size)
		require.NoError(t, err, name)
		require.Equal(t, image.Rect(0, 0, size, size), picture.Bounds(), name)

		var pixels [size][size]color.Color
		colours := map[color.Color]bool{}
		for y := range size {
			for x := range size {
				pixel := picture.At(x, y)
				_, _, _, alpha := pixel.RGBA()
				require.EqualValues(t, 0xffff, alpha, "%s at %d,%d", name, x, y)
				pixels[y][x], colours[pixel] = pixel, true
			}
		}
		assert.Greater(t, len(colours), 500, "%s is little more than its backdrop", name)
		assert.Empty(t, drawn[pixels], "%s repeats another picture", name)
		drawn[pixels] = name
	}
}

func TestRenderRefusesBadInput(t *testing.T) {
	_, err := art.Render("pizza", 90)
	require.ErrorContains(t, err, `"pizza"`)
	for _, size := range []int{-1, 0, 4097} {
		_, err = art.Render("beef-noodles", size)
		require.ErrorContains(t, err, "between 1 and 4096")
	}
}
