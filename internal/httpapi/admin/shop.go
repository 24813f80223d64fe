package admin

import (
	"cmp"
	"context"
	"encoding/base64"

	"github.com/gin-gonic/gin"
	"github.com/skip2/go-qrcode"

	"kaifan/internal/httpapi/route"
	"kaifan/internal/httpapi/services"
	"kaifan/internal/platform/errs"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/shop"
)

type shopSwitch struct {
	Status toggle.Status `path:"status" validate:"enum"`
}

func shopRoutes(g route.Group, s *services.Set) {
	route.Read(g, "GET /shop/status", "Read the open/closed switch", func(ctx context.Context) (toggle.Status, error) {
		rules, err := s.Shop.Get(ctx)
		if err != nil {
			return 0, err
		}
		return rules.Status, nil
	}, clerk, stockNeedsStatus)
	route.Command(g, "PUT /shop/{status}", "Open or close the shop", func(ctx context.Context, in shopSwitch) error {
		return s.Shop.SetStatus(ctx, in.Status)
	}, stockNeedsStatus)
	route.Command(g, "PUT /shop/pause", "Stop taking orders for a while", s.Shop.Pause)
	route.Read(g, "GET /shop/settings", "Read the settings", func(ctx context.Context) (shop.Settings, error) {
		rules, err := s.Shop.Get(ctx)
		if err != nil {
			return shop.Settings{}, err
		}
		return rules.Settings, nil
	})
	route.Command(g, "PUT /shop/settings", "Change the settings that are present", s.Shop.Update)
}

type tableChange struct {
	ID int64 `json:"id" validate:"required"`
	shop.TableInput
}

type tableCodeRequest struct {
	route.PathID
	Origin   string       `query:"origin" validate:"omitempty,http_url,max=200" doc:"Where diners reach the shop, if the server has no public URL"`
	Exchange *gin.Context `json:"-"`
}

type tableCode struct {
	URL   string `json:"url"`
	Image string `json:"image" doc:"The URL as a QR code: a data URL"`
}

func tableRoutes(g route.Group, s *services.Set) {
	route.Read(g, "GET /table/list", "List tables", func(ctx context.Context) ([]shop.Table, error) {
		rules, err := s.Shop.Get(ctx)
		if err != nil {
			return nil, err
		}
		return rules.Tables, nil
	}, clerk)
	route.Create(g, "POST /table", "Add a table", s.Shop.AddTable, route.Fails(errs.ErrNameTaken, shop.ErrTooManyTables))
	g = g.With(route.Fails(shop.ErrNoTable))
	route.Command(g, "PUT /table", "Rename a table", func(ctx context.Context, in tableChange) error {
		return s.Shop.RenameTable(ctx, in.ID, in.TableInput)
	}, route.Fails(errs.ErrNameTaken))
	route.CommandByID(g, "DELETE /table/{id}", "Delete a table", s.Shop.DeleteTable)
	route.CommandByID(g, "POST /table/{id}/code", "Replace a table's code, so that the printed one stops working", s.Shop.ReplaceTableCode)
	route.Query(g, "GET /table/{id}/code", "Get a table's QR code", func(ctx context.Context, in tableCodeRequest) (tableCode, error) {
		table, err := s.Shop.Table(ctx, in.ID)
		if err != nil {
			return tableCode{}, err
		}
		url := cmp.Or(s.PublicURL, in.Origin, "http://"+in.Exchange.Request.Host) + "/m/?table=" + table.Code
		png, err := qrcode.Encode(url, qrcode.Medium, 512)
		return tableCode{url, "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)}, err
	})
}
