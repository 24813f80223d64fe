package demo

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"golang.org/x/sync/errgroup"

	"kaifan/internal/category"
	"kaifan/internal/demo/art"
	"kaifan/internal/diner"
	"kaifan/internal/dish"
	"kaifan/internal/image"
	"kaifan/internal/menu"
	"kaifan/internal/order"
	"kaifan/internal/payment"
	"kaifan/internal/platform/db"
	"kaifan/internal/platform/money"
	"kaifan/internal/platform/patch"
	"kaifan/internal/platform/text"
	"kaifan/internal/platform/toggle"
	"kaifan/internal/seckill"
	"kaifan/internal/setmeal"
	"kaifan/internal/shop"
)

const pictureSide = 480

//go:embed sample.json
var sampleJSON []byte

type sample struct {
	Settings struct {
		Name, Address, Notice string
		Phone                 text.Phone
		Latitude, Longitude   float64
	}
	Tables     []string
	Groups     map[string]dish.Group
	Categories []sampleCategory
	Sale       struct {
		Dish  string
		Price money.Fen
		Stock int
	}
}

type sampleCategory struct {
	Name             string
	Dishes, Setmeals []sampleItem
}

type sampleItem struct {
	Name, Picture, Description string
	Price                      money.Fen
	// Appeal is how often it is ordered in the history, relative to the others.
	Appeal     int
	DailyStock *int
	Groups     []string
	Dishes     map[string]int
}

// Parts are the services through which the sample shop is entered, as a merchant would enter it.
type Parts struct {
	DB         *db.DB
	Shop       *shop.Service
	Images     *image.Service
	Categories *category.Service
	Dishes     *dish.Service
	Setmeals   *setmeal.Service
	Menu       *menu.Service
	Sales      *seckill.Service
	Diners     *diner.Service
	Orders     *order.Service
	Payments   *payment.Service
}

// Size is how large a sample shop is. What is zero is as small as it can be.
type Size struct {
	// Orders are spread over the Days before today, which are at least 30.
	Orders, Days int
	// Dishes is made up to with numbered dishes.
	Dishes int
}

type furnisher struct {
	Parts
	size     Size
	sample   sample
	pictures map[string]*text.PictureURL
	dishIDs  map[string]int64
	// favourites holds each item as many times as its appeal.
	favourites []menu.Ref
}

// Furnish fills a new demo with its menu and history orders. Of several nodes that start together,
// one does it and the others wait.
func Furnish(ctx context.Context, parts Parts, size Size) error {
	me := rand.Text()
	chosen, err := parts.DB.Property(ctx, "demo.furnisher", me)
	if err != nil {
		return err
	}
	done := parts.DB.Counter("demo.furnished")
	if chosen != me {
		return awaitFurnisher(ctx, parts.DB, done)
	}
	f := &furnisher{Parts: parts, size: size, dishIDs: map[string]int64{}}
	if err := json.Unmarshal(sampleJSON, &f.sample, json.MatchCaseInsensitiveNames(true)); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx) // Half a sample shop is no use.
	for _, step := range []func(context.Context) error{f.drawPictures, f.padMenu, f.writeMenu, f.openShop, f.startSale} {
		if err := step(ctx); err != nil {
			return err
		}
	}
	if err := parts.DB.InVersion(ctx, done, func(context.Context, *db.Tx) error { return nil }); err != nil {
		return err
	}
	return f.writeHistory(ctx)
}

func awaitFurnisher(ctx context.Context, d *db.DB, done *db.Counter) error {
	for range 600 {
		if err := d.Sync(ctx, d); err != nil || done.Seen() > 0 {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
	return errors.New("the sample shop was left half made: delete its data folder or database, and start again")
}

func (f *furnisher) drawPictures(ctx context.Context) error {
	f.pictures = map[string]*text.PictureURL{}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, name := range art.Names() {
		url := new(text.PictureURL)
		f.pictures[name] = url
		group.Go(func() error {
			drawn, err := art.Render(name, pictureSide)
			if err == nil {
				*url, err = f.Images.Store(ctx, drawn)
			}
			return err
		})
	}
	return group.Wait()
}

// padMenu adds numbered copies of the categories of dishes until there are enough.
func (f *furnisher) padMenu(context.Context) error {
	originals := slices.DeleteFunc(slices.Clone(f.sample.Categories), func(c sampleCategory) bool { return c.Dishes == nil })
	missing := f.size.Dishes
	for _, original := range originals {
		missing -= len(original.Dishes)
	}
	for i := 0; missing > 0; i++ {
		original, suffix := originals[i%len(originals)], fmt.Sprint(" ", i/len(originals)+2)
		copied := sampleCategory{Name: original.Name + suffix, Dishes: slices.Clone(original.Dishes[:min(missing, len(original.Dishes))])}
		for j := range copied.Dishes {
			copied.Dishes[j].Name += suffix
		}
		f.sample.Categories, missing = append(f.sample.Categories, copied), missing-len(copied.Dishes)
	}
	return nil
}

func (f *furnisher) writeMenu(ctx context.Context) error {
	for position, heading := range f.sample.Categories {
		kind, items, add := category.Dishes, heading.Dishes, f.addDish
		if heading.Setmeals != nil {
			kind, items, add = category.Setmeals, heading.Setmeals, f.addSetmeal
		}
		categoryID, err := f.Categories.Create(ctx, category.Input{Type: kind, Name: &heading.Name, Sort: new(position + 1), Status: new(toggle.On)})
		if err != nil {
			return err
		}
		for _, item := range items {
			ref, err := add(ctx, item, category.ItemInput{
				CategoryID: &categoryID, Name: &item.Name, Price: &item.Price, Image: f.pictures[item.Picture],
				Description: &item.Description, Status: new(toggle.On),
			})
			if err != nil {
				return err
			}
			f.favourites = append(f.favourites, slices.Repeat([]menu.Ref{ref}, item.Appeal)...)
		}
	}
	return nil
}

func (f *furnisher) addDish(ctx context.Context, item sampleItem, base category.ItemInput) (menu.Ref, error) {
	in := dish.Input{ItemInput: base, DailyStock: patch.Set(item.DailyStock)}
	for _, name := range item.Groups {
		in.OptionGroups = append(in.OptionGroups, f.sample.Groups[name])
	}
	id, err := f.Dishes.Create(ctx, in)
	f.dishIDs[item.Name] = id
	return menu.Ref{DishID: &id}, err
}

func (f *furnisher) addSetmeal(ctx context.Context, item sampleItem, base category.ItemInput) (menu.Ref, error) {
	in := setmeal.Input{ItemInput: base}
	for _, name := range slices.SortedFunc(maps.Keys(item.Dishes), func(a, b string) int { return int(f.dishIDs[a] - f.dishIDs[b]) }) {
		in.Members = append(in.Members, setmeal.MemberInput{DishID: f.dishIDs[name], Copies: item.Dishes[name]})
	}
	id, err := f.Setmeals.Create(ctx, in)
	return menu.Ref{SetmealID: &id}, err
}

func (f *furnisher) openShop(ctx context.Context) error {
	for _, name := range f.sample.Tables {
		if _, err := f.Shop.AddTable(ctx, shop.TableInput{Name: name}); err != nil {
			return err
		}
	}
	s := &f.sample.Settings
	return errors.Join(f.Shop.SetStatus(ctx, toggle.On), f.Shop.Update(ctx, shop.SettingsInput{
		Name: &s.Name, Phone: &s.Phone, Address: &s.Address, Notice: &s.Notice, Latitude: patch.Set(&s.Latitude), Longitude: patch.Set(&s.Longitude),
	}))
}

func (f *furnisher) startSale(ctx context.Context) error {
	sale, now := &f.sample.Sale, f.DB.Now()
	_, err := f.Sales.Create(ctx, seckill.Input{
		Ref: menu.Ref{DishID: new(f.dishIDs[sale.Dish])}, Price: &sale.Price, Stock: &sale.Stock,
		BeginTime: &now, EndTime: new(now.Add(24 * time.Hour)),
	})
	return err
}
