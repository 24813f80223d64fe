package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"mime/multipart"
	"time"

	"github.com/tidwall/gjson"
)

var readsThatChange = []string{"GET /user/order/reminder/{id}"}

// changeEverything calls each route that changes something. It returns a diner's token, and samples
// of what it has made.
func (t *tour) changeEverything(round int) (diner string, s samples) {
	s = samples{}
	t.changeStaff(round, s)
	t.changeShop(round, s)
	dish := t.changeMenu(round, s)
	diner, address := t.changeDiners(round, s)
	t.changeOrders(diner, dish, address, s)
	t.changeSales(diner, dish, s)
	t.changeCounter(round, dish, s)
	return diner, s
}

func (t *tour) changeStaff(round int, s samples) {
	const login = `{"username":"clerk{n}","password":"{password}"}`
	id := t.do(t.owner, "POST /admin/employee", `{"username":"clerk{n}","name":"小周","phone":"10000000000"}`, round).Get("id")
	t.do(t.owner, "PUT /admin/employee", `{"id":{id},"name":"小吴"}`, id)
	t.do(t.owner, "POST /admin/employee/status/{status}?id={id}", "", 1, id)
	issued := t.do(t.owner, "POST /admin/employee/resetPassword/{id}", "", id).Get("password")
	token := t.do("", "POST /admin/employee/login", login, round, issued).Get("token").String()
	t.do(token, "PUT /admin/employee/editPassword", `{"oldPassword":"{old}","newPassword":"a long enough one"}`, issued)
	token = t.do("", "POST /admin/employee/login", login, round, "a long enough one").Get("token").String()
	t.do(token, "POST /admin/employee/refresh", "")
	t.do(token, "POST /admin/socket/ticket", "")
	t.do(token, "POST /admin/employee/logout", "")
	s.add("/admin/employee id", "new", id)
}

func (t *tour) changeShop(round int, s samples) {
	t.do(t.owner, "PUT /admin/shop/settings", `{"notice":"第 {n} 轮"}`, round)
	t.do(t.owner, "PUT /admin/shop/pause", `{"minutes":0}`)
	t.do(t.owner, "PUT /admin/shop/{status}", "", 1)
	id := t.do(t.owner, "POST /admin/table", `{"name":"露台"}`).Get("id")
	t.do(t.owner, "PUT /admin/table", `{"id":{id},"name":"露台 1"}`, id)
	t.do(t.owner, "POST /admin/table/{id}/code", "", id)
	t.do(t.owner, "DELETE /admin/table/{id}", "", id)
	table := t.do(t.owner, "GET /admin/table/list", "").Get("0")
	t.do("", "POST /user/user/guest", `{"tableCode":"{code}"}`, table.Get("code"))
	s.add("/admin/table id", "first", table.Get("id"))
	s.add("code", "first", table.Get("code"))

	t.refused("bill.online_off", t.owner, "POST /admin/bill/check/{day}", "", daysAgo(2))
	t.refused("bill.nothing_to_settle", t.owner, "POST /admin/bill/settle/{day}", `{"note":"已处理"}`, daysAgo(2))
	t.refused("refund.not_found", t.owner, "PUT /admin/refund/retry/{id}", "", 1<<40)
}

// upload times a step that takes a file.
func (t *tour) upload(step string, file []byte) gjson.Result {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	part, _ := form.CreateFormFile("file", "file") // A buffer takes any write.
	_, _ = part.Write(file)
	_ = form.Close()
	c := prepare(t.owner, step, "", nil)
	c.body, c.contentType = body.String(), form.FormDataContentType()
	return t.timed(step, c, "")
}

func (t *tour) changeMenu(round int, s samples) (dish gjson.Result) {
	var picture bytes.Buffer
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 800+round, 800))) // A buffer takes any write.
	t.upload("POST /admin/common/upload", picture.Bytes())

	if workbook, err := t.send(t.asOwner("GET", "/admin/dish/export", "")); err == nil {
		t.upload("POST /admin/dish/import", workbook)
	}

	// Of two menus, the first is deleted again.
	for copy := range 2 {
		name := fmt.Sprintf("新品 %d-%d", round, copy)
		dishes := t.do(t.owner, "POST /admin/category", `{"name":"{name}","type":1}`, name).Get("id")
		meals := t.do(t.owner, "POST /admin/category", `{"name":"{name} 套餐","type":2,"status":1}`, name).Get("id")
		t.do(t.owner, "PUT /admin/category", `{"id":{id},"sort":3}`, dishes)
		t.do(t.owner, "POST /admin/category/status/{status}?id={id}", "", 1, dishes)
		dish = t.do(t.owner, "POST /admin/dish", `{"name":"{name}","categoryId":{id},"price":18}`, name, dishes).Get("id")
		t.do(t.owner, "PUT /admin/dish", `{"id":{id},"price":28,"dailyStock":500}`, dish)
		t.do(t.owner, "PUT /admin/dish/soldOut", `{"id":{id},"soldOut":false}`, dish)
		t.do(t.owner, "POST /admin/dish/status/{status}?id={id}", "", copy, dish)
		meal := t.do(t.owner, "POST /admin/setmeal", `{"name":"{name}","categoryId":{id},"price":30,"setmealDishes":[{"dishId":{id},"copies":1}]}`, name, meals, dish).Get("id")
		t.do(t.owner, "PUT /admin/setmeal", `{"id":{id},"price":32}`, meal)
		t.do(t.owner, "POST /admin/setmeal/status/{status}?id={id}", "", copy, meal)
		if copy == 0 {
			t.do(t.owner, "DELETE /admin/setmeal?ids={id}", "", meal)
			t.do(t.owner, "DELETE /admin/dish?ids={id}", "", dish)
			t.do(t.owner, "DELETE /admin/category?id={id}", "", dishes)
			continue
		}
		for _, side := range []string{"/admin", "/user"} {
			s.add(side+"/dish id", "new", dish)
			s.add(side+"/dish categoryId", "first", 1)
			s.add(side+"/setmeal id", "new", meal)
			s.add(side+"/setmeal categoryId", "new", meals)
		}
	}
	return dish
}

func (t *tour) changeDiners(round int, s samples) (diner string, address gjson.Result) {
	const home = `{"consignee":"李女士","phone":"10000000000","detail":"桂花巷 8 号"}`
	joined := t.do("", "POST /user/user/register", `{"phone":"1009999{n}","password":"a long enough one"}`, 1000+round)
	t.do(joined.Get("token").String(), "PUT /user/user/password", `{"oldPassword":"a long enough one","newPassword":"another long one"}`)
	t.do(t.owner, "POST /admin/diner/resetPassword/{id}", "", joined.Get("id"))
	t.do(t.owner, "PUT /admin/diner/block", `{"id":{id},"blocked":true}`, joined.Get("id"))
	login := func() string {
		return t.do("", "POST /user/user/login", `{"code":"tour-{n}"}`, round).Get("token").String()
	}
	t.do(login(), "POST /user/user/logout", "")

	diner = login()
	t.do(diner, "POST /user/socket/ticket", "")
	t.do(diner, "DELETE /user/addressBook?id={id}", "", t.do(diner, "POST /user/addressBook", home).Get("id"))
	address = t.do(diner, "POST /user/addressBook", home).Get("id")
	t.do(diner, "PUT /user/addressBook", `{"id":{id},"label":"家"}`, address)
	t.do(diner, "PUT /user/addressBook/default", `{"id":{id}}`, address)
	s.add("/user/addressBook id", "new", address)
	return diner, address
}

func (t *tour) changeOrders(diner string, dish, address gjson.Result, s samples) {
	const item, delivery = `{"dishId":{id}}`, `{"addressBookId":{id}}`
	place := func(payMethod int) gjson.Result {
		t.do(diner, "POST /user/shoppingCart/add", item, dish)
		t.do(diner, "POST /user/order/quote", delivery, address)
		placed := t.do(diner, "POST /user/order/submit", delivery, address)
		t.do(diner, "PUT /user/order/payment", `{"orderNumber":"{number}","payMethod":{method}}`, placed.Get("orderNumber"), payMethod)
		return placed.Get("id")
	}
	t.do(diner, "PUT /user/order/cancel/{id}", "", place(1))
	t.do(t.owner, "PUT /admin/order/rejection", `{"id":{id},"rejectionReason":"卖完了"}`, place(1))
	t.do(t.owner, "PUT /admin/order/cancel", `{"id":{id},"cancelReason":"顾客来电"}`, place(1))
	id := place(3)
	t.do(diner, "GET /user/order/reminder/{id}", "", id)
	t.do(t.owner, "PUT /admin/order/confirm", `{"id":{id}}`, id)
	t.do(t.owner, "PUT /admin/order/delivery/{id}", "", id)
	t.do(t.owner, "PUT /admin/order/collect/{id}", "", id)
	t.do(t.owner, "PUT /admin/order/complete/{id}", "", id)
	t.do(t.owner, "POST /admin/order/refund", `{"id":{id},"reason":"洒了"}`, id)
	s.add("/user/order id", "new", id)

	t.do(diner, "POST /user/order/repetition/{id}", "", id)
	t.do(diner, "DELETE /user/shoppingCart/line/{id}", "", t.do(diner, "GET /user/shoppingCart/list", "").Get("0.id"))
	t.do(diner, "POST /user/shoppingCart/sub", item, dish)
	t.do(diner, "DELETE /user/shoppingCart/clean", "")
}

func (t *tour) changeSales(diner string, dish gjson.Result, s samples) {
	open := func(wait time.Duration) gjson.Result {
		return t.do(t.owner, "POST /admin/seckill", `{"dishId":{id},"price":9.9,"stock":5,"captcha":false,"beginTime":"{now}","endTime":"{later}"}`,
			dish, time.Now().Add(wait).Format(time.RFC3339), time.Now().Add(time.Hour).Format(time.RFC3339)).Get("id")
	}
	coming, id := open(time.Minute), open(0)
	t.do(t.owner, "PUT /admin/seckill", `{"id":{id},"price":8.8}`, coming)
	t.do(t.owner, "POST /admin/seckill/{id}/stop", "", coming)
	t.do(t.owner, "POST /admin/seckill/{id}/restock", `{"add":5}`, id)
	t.do(diner, "POST /user/seckill/{id}/{path}/execution", "", id, t.do(diner, "POST /user/seckill/{id}/exposer", "", id).Get("path"))
	s.add("/admin/seckill id", "new", id)
	s.add("/user/seckill id", "new", id)
}

func (t *tour) changeCounter(round int, dish gjson.Result, s samples) {
	const basket = `{"mode":"pickup","cashTaken":true,"items":[{"dishId":{id}}]}`
	// A demo never dials its printers.
	printer := t.do(t.owner, "POST /admin/printer", `{"kind":"escpos","name":"后厨","address":"192.168.1.50"}`).Get("id")
	t.do(t.owner, "PUT /admin/printer", `{"id":{id},"columns":48}`, printer)
	t.do(t.owner, "POST /admin/order/counter/quote", basket, dish)
	id := t.do(t.owner, "POST /admin/order/counter", basket, dish).Get("id")
	t.do(t.owner, "POST /admin/order/reprint/{id}", "", id)
	t.do(t.owner, "POST /admin/printer/{id}/test", "", printer)
	t.do(t.owner, "DELETE /admin/printer/{id}/tickets", "", printer)
	t.do(t.owner, "DELETE /admin/printer/{id}", "", printer)
	s.add("/admin/order/ticket id", "new", id)
	s.add("reprint", "true", true)

	s.add("/admin/close id", "new", t.do(t.owner, "POST /admin/close", `{"day":"{day}","cashCounted":500}`, daysAgo(2+round)).Get("id"))
	s.add("day", "yesterday", daysAgo(1))
}
