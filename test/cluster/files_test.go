package cluster_test

import (
	"archive/zip"
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	boundary = "kaifan-test-boundary"
	formType = "multipart/form-data; boundary=" + boundary
)

// form is the body that uploads a file.
func form(name string, file []byte) []byte {
	return fmt.Appendf(nil, "--%s\r\nContent-Disposition: form-data; name=%q; filename=\"file\"\r\n\r\n%s\r\n--%[1]s--\r\n", boundary, name, file)
}

// hostileFiles go to every route that takes a file. Most are small and unfold into something vast.
func hostileFiles(t *testing.T) map[string][]byte {
	const row = `<row><c t="inlineStr"><is><t>分类</t></is></c><c t="inlineStr"><is><t>名称</t></is></c><c t="inlineStr"><is><t>价格</t></is></c></row>`
	sheet, picture := workbook(t, row, 2), blankPNG(t, 64, 64, 64)
	files := map[string][]byte{
		"nothing": {}, "text": []byte(unspeakable), "half a picture": picture[:len(picture)/2], "half a workbook": sheet[:len(sheet)/2],
		"a picture that claims a billion pixels": blankPNG(t, 32_000, 32_000, 1),
		"a picture one pixel wide":               blankPNG(t, 1, 20_000, 20_000),
		"a workbook with only its last cell":     workbook(t, `<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>`, 1),
		"a workbook with cells beyond the last":  workbook(t, `<row r="2000000000"><c r="ZZZZZZ2000000000"><v>1</v></c></row>`, 1),
		"a workbook of wide rows":                workbook(t, `<row><c r="XFD1"><v>1</v></c></row>`, sized(2000, 200_000)),
		"a workbook with a missing string":       workbook(t, `<row><c t="s"><v>-7</v></c><c t="s" s="99"><v>99999</v></c></row>`, 3),
		"a workbook that unpacks vastly":         workbook(t, strings.Repeat(row, 8000), sized(40, 1000)),
	}
	if sized(false, true) {
		files["the largest picture allowed"] = blankPNG(t, 5000, 5000, 5000)
		files["a picture as tall as its pixels allow"] = blankPNG(t, 1, 25_000_000, 25_000_000)
		files["a picture as wide as its pixels allow"] = blankPNG(t, 25_000_000, 1, 1)
	}
	return files
}

// blankPNG has eight bytes to a pixel, the most there can be. It holds only the given number of its rows.
func blankPNG(t *testing.T, width, height, rows int) []byte {
	var pixels bytes.Buffer
	packer, err := zlib.NewWriterLevel(&pixels, zlib.BestSpeed)
	require.NoError(t, err)
	_, err = packer.Write(make([]byte, rows*(1+8*width)))
	require.NoError(t, errors.Join(err, packer.Close()))
	file := []byte("\x89PNG\r\n\x1a\n")
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), uint32(width)), uint32(height))
	for _, chunk := range [][]byte{append(size, 16, 6, 0, 0, 0), append([]byte("IDAT"), pixels.Bytes()...), []byte("IEND")} {
		file = append(binary.BigEndian.AppendUint32(file, uint32(len(chunk)-4)), chunk...)
		file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(chunk))
	}
	return file
}

// workbook has one sheet, whose rows are the given XML repeated.
func workbook(t *testing.T, rows string, times int) []byte {
	const (
		formats = "http://schemas.openxmlformats.org/"
		main    = ` xmlns="` + formats + `spreadsheetml/2006/main"`
		related = formats + "officeDocument/2006/relationships"
	)
	link := func(kind, target string) string {
		return `<Relationships xmlns="` + formats + `package/2006/relationships"><Relationship Id="rId1" Type="` + related + "/" + kind + `" Target="` + target + `"/></Relationships>`
	}
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, pieces := range map[string][]string{
		"[Content_Types].xml":        {`<Types xmlns="` + formats + `package/2006/content-types"/>`},
		"_rels/.rels":                {link("officeDocument", "xl/workbook.xml")},
		"xl/_rels/workbook.xml.rels": {link("worksheet", "worksheets/sheet1.xml")},
		"xl/workbook.xml":            {`<workbook` + main + ` xmlns:r="` + related + `"><sheets><sheet name="菜单" sheetId="1" r:id="rId1"/></sheets></workbook>`},
		"xl/worksheets/sheet1.xml":   slices.Concat([]string{`<worksheet` + main + `><sheetData>`}, slices.Repeat([]string{rows}, times), []string{`</sheetData></worksheet>`}),
	} {
		part, err := archive.Create(name)
		require.NoError(t, err)
		for _, piece := range pieces {
			_, err = io.WriteString(part, piece)
			require.NoError(t, err)
		}
	}
	require.NoError(t, archive.Close())
	return file.Bytes()
}
